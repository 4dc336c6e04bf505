#pragma once

#include "explore/local_graph.h"

namespace sogtest::exploration {

/// Tests what a semantic search took on trust: that a discarded message stays without effect in all
/// later states, and on samples, that claims are true, that reported states are whole, and that
/// symmetric nodes are alike. Throws NodeError.
void audit(LocalGraph& graph, Search& search);

}  // namespace sogtest::exploration
