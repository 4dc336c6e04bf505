#pragma once

#include <optional>

#include "plan/problem.h"
#include "support/budget.h"

namespace sogtest {

/// How often a suite fires each transition, over how many tests.
struct FiringCounts {
  PerTransition<std::int64_t> firings;
  std::int64_t tests = 1;
};

struct LowerBound {
  Cost cost = 0;
  /// The best solution of the relaxation. If a suite can fire it, that suite is optimal or nearly
  /// so.
  std::optional<FiringCounts> counts;
};

struct BoundEffort {
  /// More for the first solution, which is worth the most: without it there are no counts.
  Work first = 0;
  Work rest = 0;
};

/// Each target fires once, in at least one test.
Cost trivial_bound(const Problem& problem);

/// A cost that no suite for the problem's targets can beat. `known` is the cost of some suite.
LowerBound find_lower_bound(const Problem& problem, Cost known, BoundEffort effort, Budget& budget);

}  // namespace sogtest
