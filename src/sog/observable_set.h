#pragma once

#include <vector>

#include "model/net.h"

namespace sogtest {

/// The transitions that must be observed for the others to be covered along the way (Klai et al.,
/// TAP 2023). The only producer of an initially empty place need not be: whoever needs a token
/// there proves that it fired. That takes some other transition that does need one.
std::vector<TransitionId> structural_observable_set(const Net& net);

}  // namespace sogtest
