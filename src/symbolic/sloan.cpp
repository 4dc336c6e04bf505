#include <queue>
#include <utility>

#include "symbolic/hypergraph.h"

namespace sogtest {
namespace {

class Sloan {
 public:
  Sloan(const Hypergraph& graph, int distance_weight, int growth_weight)
      : graph_(graph),
        distance_weight_(distance_weight),
        growth_weight_(growth_weight),
        distance_(graph.vertex_count()),
        seen_in_(graph.vertex_count()),
        edge_seen_in_(graph.edges.size()),
        priority_(graph.vertex_count()),
        is_placed_(graph.vertex_count()),
        placed_of_(graph.edges.size()) {}

  Arrangement run() && {
    for (std::uint32_t vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
      if (!is_placed_[vertex]) walk_component(vertex);
    }
    return std::move(arrangement_);
  }

 private:
  /// The component of `root`, by rising distance from it.
  std::vector<std::uint32_t> breadth_first(std::uint32_t root) {
    seen_in_[root] = ++search_;
    distance_[root] = 0;
    std::vector<std::uint32_t> found{root};
    for (std::size_t next = 0; next < found.size(); ++next) {
      const std::uint32_t from = found[next];
      for (const std::uint32_t e : graph_.edges_of[from]) {
        if (std::exchange(edge_seen_in_[e], search_) == search_) continue;
        for (const std::uint32_t vertex : graph_.edges[e]) {
          if (std::exchange(seen_in_[vertex], search_) == search_) continue;
          distance_[vertex] = distance_[from] + 1;
          found.push_back(vertex);
        }
      }
    }
    return found;
  }

  void walk_component(std::uint32_t any) {
    const std::uint32_t start = breadth_first(any).back();
    for (const std::uint32_t vertex : breadth_first(breadth_first(start).back())) {
      priority_[vertex] =
          distance_weight_ * distance_[vertex] -
          growth_weight_ * static_cast<std::int64_t>(graph_.edges_of[vertex].size());
    }
    front_.emplace(priority_[start], start);
    while (!front_.empty()) {
      const std::uint32_t vertex = front_.top().second;
      front_.pop();
      if (!is_placed_[vertex]) place(vertex);
    }
  }

  /// A vertex gains priority for each of its edges that is open, and again if it would close it.
  void place(std::uint32_t vertex) {
    is_placed_[vertex] = true;
    arrangement_.push_back(vertex);
    for (const std::uint32_t e : graph_.edges_of[vertex]) {
      const std::size_t placed = ++placed_of_[e];
      const int gains = (placed == 1 ? 1 : 0) + (placed + 1 == graph_.edges[e].size() ? 1 : 0);
      if (gains == 0) continue;
      for (const std::uint32_t other : graph_.edges[e]) {
        if (!is_placed_[other]) front_.emplace(priority_[other] += gains * growth_weight_, other);
      }
    }
  }

  const Hypergraph& graph_;
  std::int64_t distance_weight_;
  std::int64_t growth_weight_;
  std::vector<std::int64_t> distance_;
  std::vector<std::uint32_t> seen_in_;
  std::vector<std::uint32_t> edge_seen_in_;
  std::uint32_t search_ = 0;
  std::vector<std::int64_t> priority_;
  std::vector<bool> is_placed_;
  std::vector<std::size_t> placed_of_;
  std::priority_queue<std::pair<std::int64_t, std::uint32_t>> front_;
  Arrangement arrangement_;
};

}  // namespace

Arrangement sloan(const Hypergraph& graph, int distance_weight, int growth_weight, Budget& budget) {
  budget.spend_on(16 * graph.size);
  return Sloan(graph, distance_weight, growth_weight).run();
}

}  // namespace sogtest
