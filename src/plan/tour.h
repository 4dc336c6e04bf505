#pragma once

#include <vector>

#include "plan/workshop.h"

namespace sogtest {

/// Builds a suite greedily: fire a missing target if one is enabled, else go to the nearest, and
/// start a new test when that is cheaper.
std::vector<Path> greedy_tour(Workshop& workshop);

}  // namespace sogtest
