#pragma once

#include <vector>

#include "model/petri_net.h"

namespace sogtest {

/// What a transition with these arcs asks of each place and does to it, in the order of places.
/// A place past the end of `places` has no capacity.
std::vector<Effect> effects_of(std::vector<Arc> arcs, const PerPlace<Place>& places);

}  // namespace sogtest
