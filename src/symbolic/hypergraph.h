#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/budget.h"

namespace sogtest {

/// Vertices in a row.
using Arrangement = std::vector<std::uint32_t>;

/// Which variables each transition ties together: all that ordering heuristics see of a net.
struct Hypergraph {
  using Lists = std::vector<std::vector<std::uint32_t>>;

  /// Edges that repeat or tie nothing together are dropped.
  Hypergraph(std::size_t vertex_count, Lists all_edges);

  /// The graph whose vertices are the groups, which must partition this one's vertices.
  Hypergraph contracted(const Lists& groups) const;

  std::size_t vertex_count() const { return edges_of.size(); }

  Lists edges;
  Lists edges_of;
  std::size_t size = 0;
};

Arrangement as_numbered(const Hypergraph& graph);
std::vector<std::uint32_t> positions_in(const Arrangement& arrangement);

/// The sum of the edges' lengths.
std::uint64_t total_span(const Hypergraph& graph, const Arrangement& arrangement);

/// Sloan's wavefront reduction (1986): walks from one end of the graph to the other, and takes next
/// the vertex that opens the fewest new edges. `distance_weight` pulls it on towards the far end.
Arrangement sloan(const Hypergraph& graph, int distance_weight, int growth_weight, Budget& budget);

/// Lists a depth-first tree with the smaller subtrees first. That keeps each branch of a fork in
/// one piece, where a short span would rather have concurrent branches run side by side.
Arrangement depth_first(const Hypergraph& graph, Budget& budget);

/// FORCE (Aloul, Markov and Sakallah, 2003): moves each vertex to the centre of its edges.
Arrangement force(const Hypergraph& graph, Arrangement start, Budget& budget);

}  // namespace sogtest
