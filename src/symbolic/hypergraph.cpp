#include "symbolic/hypergraph.h"

#include <algorithm>
#include <numeric>

#include "support/sorting.h"

namespace sogtest {

Hypergraph::Hypergraph(std::size_t vertex_count, Lists all_edges)
    : edges(std::move(all_edges)), edges_of(vertex_count), size(vertex_count) {
  for (auto& edge : edges) {
    sort_and_merge(edge);
  }
  std::erase_if(edges, [](const auto& edge) { return edge.size() < 2; });
  sort_and_merge(edges);
  for (std::uint32_t e = 0; e < edges.size(); ++e) {
    for (const std::uint32_t vertex : edges[e]) edges_of[vertex].push_back(e);
    size += edges[e].size();
  }
}

Hypergraph Hypergraph::contracted(const Lists& groups) const {
  std::vector<std::uint32_t> group_of(vertex_count());
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    for (const std::uint32_t vertex : groups[group]) group_of[vertex] = group;
  }
  Lists mapped = edges;
  for (auto& edge : mapped) {
    for (std::uint32_t& vertex : edge) vertex = group_of[vertex];
  }
  return {groups.size(), std::move(mapped)};
}

Arrangement as_numbered(const Hypergraph& graph) {
  Arrangement arrangement(graph.vertex_count());
  std::iota(arrangement.begin(), arrangement.end(), 0);
  return arrangement;
}

std::vector<std::uint32_t> positions_in(const Arrangement& arrangement) {
  std::vector<std::uint32_t> position(arrangement.size());
  for (std::uint32_t i = 0; i < arrangement.size(); ++i) position[arrangement[i]] = i;
  return position;
}

std::uint64_t total_span(const Hypergraph& graph, const Arrangement& arrangement) {
  const auto position = positions_in(arrangement);
  std::uint64_t total = 0;
  for (const auto& edge : graph.edges) {
    const auto [first, last] = std::ranges::minmax(edge, {}, [&](auto v) { return position[v]; });
    total += position[last] - position[first];
  }
  return total;
}

}  // namespace sogtest
