#pragma once

#include <cstdint>
#include <vector>

#include "support/budget.h"

namespace sogtest {

/// A network whose arcs have a cost but no capacity.
struct FlowNetwork {
  using Node = std::uint32_t;
  struct Arc {
    Node source;
    Node target;
    int cost;  ///< Not negative.
  };

  std::vector<int> supplies;  ///< For each node; negative for a demand. They add up to 0.
  std::vector<Arc> arcs;
};

/// The amount on each arc in a cheapest flow, of which there must be one. Throws TimeLimitReached.
std::vector<int> cheapest_flow(const FlowNetwork& network, Budget& budget);

}  // namespace sogtest
