#pragma once

#include <vector>

#include "plan/lower_bound.h"
#include "plan/workshop.h"

namespace sogtest {

/// Builds a suite greedily: fire a missing target if one is enabled, else go to the nearest, and
/// start a new test when that is cheaper.
std::vector<Path> greedy_tour(Workshop& workshop);

/// Fires as much of the counts as will fire in a random order. The result may miss targets.
std::vector<Path> fire_counts(Workshop& workshop, const FiringCounts& counts);

}  // namespace sogtest
