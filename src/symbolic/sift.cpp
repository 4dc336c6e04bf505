#include <algorithm>
#include <tuple>
#include <utility>

#include "symbolic/hypergraph.h"

namespace sogtest {
namespace {

/// An arrangement that knows each edge's first and last vertex, so that the change in total span
/// from swapping two neighbours takes only a look at their edges.
class Row {
 public:
  Row(const Hypergraph& graph, Arrangement arrangement, Budget& budget)
      : graph_(graph),
        budget_(budget),
        row_(std::move(arrangement)),
        position_(positions_in(row_)) {
    for (const auto& edge : graph.edges) {
      const auto [first, last] =
          std::ranges::minmax(edge, {}, [&](auto v) { return position_[v]; });
      ends_.push_back({position_[first], position_[last]});
    }
    marks_.resize(ends_.size());
  }

  /// Moves the vertex to its best position within reach, and returns whether that is a new one.
  bool settle(std::uint32_t vertex) {
    constexpr std::uint32_t reach = 100;
    const std::uint32_t home = position_[vertex];
    std::int64_t change = 0;
    std::int64_t least = 0;
    std::uint32_t best = home;
    const auto move_to = [&](std::uint32_t goal) {
      while (position_[vertex] != goal) {
        change += swap_at(position_[vertex] - (position_[vertex] > goal ? 1 : 0));
        if (change < least) std::tie(least, best) = std::pair(change, position_[vertex]);
      }
    };
    move_to(home - std::min(home, reach));
    move_to(std::min(home + reach, static_cast<std::uint32_t>(row_.size() - 1)));
    move_to(best);
    return best != home;
  }

  const Arrangement& arrangement() const { return row_; }

 private:
  struct Ends {
    std::uint32_t first;
    std::uint32_t last;
  };

  std::int64_t swap_at(std::uint32_t left) {
    const std::uint32_t a = row_[left];
    const std::uint32_t b = row_[left + 1];
    std::swap(row_[left], row_[left + 1]);
    std::swap(position_[a], position_[b]);
    budget_.spend_on(2 + graph_.edges_of[a].size() + graph_.edges_of[b].size());
    std::int64_t change = 0;
    const auto shift = [&](std::uint32_t e, std::uint32_t from, std::uint32_t to) {
      const int step = to > from ? 1 : -1;
      if (ends_[e].first == from) std::tie(ends_[e].first, change) = std::pair(to, change - step);
      if (ends_[e].last == from) std::tie(ends_[e].last, change) = std::pair(to, change + step);
    };
    // An edge that holds both vertices keeps its ends.
    for (const std::uint32_t e : graph_.edges_of[a]) marks_[e] = 1;
    for (const std::uint32_t e : graph_.edges_of[b]) {
      if (std::exchange(marks_[e], 0) == 0) shift(e, left + 1, left);
    }
    for (const std::uint32_t e : graph_.edges_of[a]) {
      if (std::exchange(marks_[e], 0) == 1) shift(e, left, left + 1);
    }
    return change;
  }

  const Hypergraph& graph_;
  Budget& budget_;
  Arrangement row_;
  std::vector<std::uint32_t> position_;
  std::vector<Ends> ends_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

Arrangement sift(const Hypergraph& graph, Arrangement start, Work work, Budget& budget) {
  const Allowance allowance(budget, work);
  Row row(graph, std::move(start), budget);
  for (bool moved = true; moved;) {
    moved = false;
    for (std::uint32_t vertex = 0; vertex < graph.vertex_count() && !allowance.is_spent();
         ++vertex) {
      moved = row.settle(vertex) || moved;
    }
  }
  return row.arrangement();
}

}  // namespace sogtest
