#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "graph/graph.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

enum class GoalId : std::uint32_t {};

/// What a suite must meet on a graph. Taking any one of a goal's arcs meets it.
struct Goals {
  using Arcs = IdLists<GoalId, ArcId>::Entries;

  std::size_t count = 0;
  Arcs arcs;
  std::vector<GoalId> at_root;  ///< Any test meets these, even an empty one.
};

struct CoverOptions {
  std::int64_t reset_cost = 1;
  /// No goal's arc may lie deeper than this.
  std::size_t max_length = std::numeric_limits<std::size_t>::max();
  std::int64_t effort = 0;
  /// What every suite is already known to cost.
  std::int64_t least_cost = 0;
};

struct Cover {
  std::vector<Route> routes;
  std::int64_t lower_bound = 0;
};

/// A cost that no suite on the graph beats, if it meets all the goals that have arcs.
std::int64_t least_cost_to_cover(const Graph& graph, const Goals& goals, std::int64_t reset_cost,
                                 Budget& budget);

/// Finds short tests that meet every goal that has an arc. The lower bound holds for this graph
/// alone. If a limit is reached, `best` keeps the best that was found.
void cover(const Graph& graph, const Goals& goals, const CoverOptions& options, Budget& budget,
           Random& random, Cover& best);

}  // namespace sogtest
