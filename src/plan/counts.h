#pragma once

#include <vector>

#include "plan/lower_bound.h"
#include "plan/workshop.h"

namespace sogtest {

/// Fires as much of the counts as will fire in a random order, and then splices what is left into
/// those tests as loops, as Hierholzer builds an Euler tour. The result may miss targets.
std::vector<Path> fire_counts(Workshop& workshop, const FiringCounts& counts);

}  // namespace sogtest
