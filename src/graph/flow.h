#pragma once

#include <utility>
#include <vector>

#include "support/budget.h"

namespace sogtest {

/// A network whose arcs have a cost but no capacity.
struct FlowNetwork {
  std::vector<int> supplies;  ///< For each node; negative for a demand.
  std::vector<std::pair<int, int>> arcs;
  std::vector<int> costs;

  /// Arcs must come in the order of their sources.
  void add_arc(int source, int target, int cost) {
    arcs.emplace_back(source, target);
    costs.push_back(cost);
  }
};

/// The amount on each arc in a cheapest flow, of which there must be one. Throws TimeLimitReached.
std::vector<int> cheapest_flow(const FlowNetwork& network, Budget& budget);

}  // namespace sogtest
