#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"
#include "support/budget.h"

namespace sogtest {

// The Chinese postman problem with resets. A suite is one closed walk, in which a reset leads from
// any node back to the root. The cheapest counts that enter and leave each node equally often are a
// minimum-cost flow (Edmonds and Johnson, 1973), and they can be walked if they hang together.

/// How often a suite takes each arc, and how many of its tests end at each node.
struct Circulation {
  IdVector<ArcId, std::int64_t> takes;
  IdVector<NodeId, std::int64_t> ends;
  std::int64_t cost = 0;
};

/// Takes each required arc, in at least one test. No suite that does so costs less.
Circulation cheapest_circulation(const Graph& graph, const std::vector<ArcId>& required,
                                 std::int64_t reset_cost, Budget& budget);

/// Tests that take each required arc, from their cheapest circulation. They cost the same as it
/// if it hangs together, which it does when all arcs are required. Throws LimitReached.
std::vector<Route> postman_tour(const Graph& graph, std::vector<ArcId> required,
                                Circulation cheapest, std::int64_t reset_cost, Budget& budget);

}  // namespace sogtest
