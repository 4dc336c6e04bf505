#pragma once

#include <vector>

#include "plan/walk.h"
#include "plan/workshop.h"

namespace sogtest {

/// Builds a suite greedily: fire a missing target if one is enabled, else go to the nearest, and
/// start a new test when that is cheaper.
std::vector<Path> greedy_tour(Workshop& workshop);
/// The same, but it first fires whatever the walk owes, which must include each target.
std::vector<Path> greedy_tour(Workshop& workshop, Walk walk);

}  // namespace sogtest
