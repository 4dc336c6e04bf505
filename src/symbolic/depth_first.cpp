#include <algorithm>
#include <utility>

#include "symbolic/hypergraph.h"

namespace sogtest {
namespace {

/// A depth-first forest over the vertices and, numbered after them, the edges.
struct Forest {
  explicit Forest(const Hypergraph& graph);

  Hypergraph::Lists children;  ///< The last list holds the roots.
  std::vector<std::size_t> sizes;
};

Forest::Forest(const Hypergraph& graph)
    : children(graph.vertex_count() + graph.edges.size() + 1), sizes(children.size()) {
  const auto vertices = static_cast<std::uint32_t>(graph.vertex_count());
  struct Visit {
    std::uint32_t node;
    std::size_t next = 0;
  };
  std::vector<Visit> path;
  const auto enter = [&](std::uint32_t node, std::size_t parent) {
    if (sizes[node] != 0) return;
    sizes[node] = 1;
    children[parent].push_back(node);
    path.push_back({node});
  };
  for (std::uint32_t root = 0; root < vertices; ++root) {
    for (enter(root, children.size() - 1); !path.empty();) {
      const std::uint32_t node = path.back().node;
      const auto& around = node < vertices ? graph.edges_of[node] : graph.edges[node - vertices];
      if (const std::size_t next = path.back().next++; next < around.size()) {
        enter(around[next] + (node < vertices ? vertices : 0), node);
        continue;
      }
      path.pop_back();
      if (!path.empty()) sizes[path.back().node] += sizes[node];
    }
  }
}

}  // namespace

Arrangement depth_first(const Hypergraph& graph, Budget& budget) {
  budget.spend_on(16 * graph.size);
  Forest forest(graph);
  Arrangement arrangement;
  for (std::vector<std::uint32_t> waiting = forest.children.back(); !waiting.empty();) {
    const std::uint32_t node = waiting.back();
    waiting.pop_back();
    if (node < graph.vertex_count()) arrangement.push_back(node);
    std::vector<std::uint32_t>& children = forest.children[node];
    std::ranges::stable_sort(children, std::greater(),
                             [&](auto child) { return forest.sizes[child]; });
    waiting.insert(waiting.end(), children.begin(), children.end());
  }
  return arrangement;
}

}  // namespace sogtest
