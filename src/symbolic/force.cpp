#include <algorithm>

#include "symbolic/hypergraph.h"

namespace sogtest {

Arrangement force(const Hypergraph& graph, Arrangement start, Budget& budget) {
  constexpr int max_rounds = 100;
  constexpr int patience = 4;
  Arrangement current = start;
  std::uint64_t best_span = total_span(graph, start);
  std::vector<double> centre(graph.edges.size());
  std::vector<double> pull(graph.vertex_count());
  for (int round = 0, last_gain = 0; round < std::min(max_rounds, last_gain + patience); ++round) {
    budget.spend_on(8 * graph.size);
    const auto position = positions_in(current);
    for (std::size_t e = 0; e < centre.size(); ++e) {
      double sum = 0;
      for (const std::uint32_t vertex : graph.edges[e]) sum += position[vertex];
      centre[e] = sum / static_cast<double>(graph.edges[e].size());
    }
    for (std::size_t vertex = 0; vertex < pull.size(); ++vertex) {
      const auto& edges = graph.edges_of[vertex];
      double sum = 0;
      for (const std::uint32_t e : edges) sum += centre[e];
      pull[vertex] = edges.empty() ? position[vertex] : sum / static_cast<double>(edges.size());
    }
    std::ranges::stable_sort(current, {}, [&](std::uint32_t vertex) { return pull[vertex]; });
    if (const std::uint64_t span = total_span(graph, current); span < best_span) {
      best_span = span;
      start = current;
      last_gain = round;
    }
  }
  return start;
}

}  // namespace sogtest
