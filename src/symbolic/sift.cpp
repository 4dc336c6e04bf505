#include "symbolic/sift.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sogtest {

Sifter::Sifter(const Hypergraph& graph, InvariantBasis basis, int invariant_power, Budget& budget)
    : graph_(&graph),
      basis_(std::move(basis)),
      invariant_power_(invariant_power),
      budget_(&budget),
      marks_(graph.edges.size()) {}

double Sifter::width(Cut cut) const {
  double width = cut.edges + 2;
  for (int i = 0; i < invariant_power_; ++i) width *= cut.invariants + 1;
  return width;
}

void Sifter::rearrange(const Arrangement& arrangement) {
  budget_->spend_on(8 * graph_->size);
  row_ = arrangement;
  position_ = positions_in(row_);
  basis_.rearrange(row_);
  ends_.clear();
  cut_before_.assign(row_.size() + 1, {});
  for (const auto& edge : graph_->edges) {
    const auto [first, last] = std::ranges::minmax(edge, {}, [&](auto v) { return position_[v]; });
    ends_.push_back({position_[first], position_[last]});
    ++cut_before_[position_[first] + 1].edges;
    --cut_before_[position_[last] + 1].edges;
  }
  estimate_ = 0;
  for (std::uint32_t at = 0; at < row_.size(); ++at) {
    cut_before_[at + 1].edges += cut_before_[at].edges;
    cut_before_[at + 1].invariants = cut_before_[at].invariants + basis_.opened_at(at);
    estimate_ += width(cut_before_[at + 1]);
  }
}

/// Only the cut between the two vertices changes, and only through their own edges.
void Sifter::swap_at(std::uint32_t left) {
  const auto& a_edges = graph_->edges_of[row_[left]];
  const auto& b_edges = graph_->edges_of[row_[left + 1]];
  std::swap(position_[row_[left]], position_[row_[left + 1]]);
  std::swap(row_[left], row_[left + 1]);
  basis_.swap_at(left);
  budget_->spend_on(16 + 2 * (a_edges.size() + b_edges.size()));

  Cut& cut = cut_before_[left + 1];
  estimate_ -= width(cut);
  const auto shift = [&](std::uint32_t e, std::uint32_t from, std::uint32_t to) {
    const int step = to > from ? 1 : -1;
    if (ends_[e].first == from)
      std::tie(ends_[e].first, cut.edges) = std::pair(to, cut.edges - step);
    if (ends_[e].last == from) std::tie(ends_[e].last, cut.edges) = std::pair(to, cut.edges + step);
  };
  // An edge that holds both vertices keeps its ends.
  for (const std::uint32_t e : a_edges) marks_[e] = 1;
  for (const std::uint32_t e : b_edges) {
    if (std::exchange(marks_[e], 0) == 0) shift(e, left + 1, left);
  }
  for (const std::uint32_t e : a_edges) {
    if (std::exchange(marks_[e], 0) == 1) shift(e, left, left + 1);
  }
  cut.invariants = cut_before_[left].invariants + basis_.opened_at(left);
  estimate_ += width(cut);
}

void Sifter::move(std::uint32_t vertex, std::uint32_t position) {
  while (position_[vertex] < position) swap_at(position_[vertex]);
  while (position_[vertex] > position) swap_at(position_[vertex] - 1);
}

/// Moves the vertex to its best position, and returns whether that is a new one. A direction is
/// given up once it has gone some way without a gain.
bool Sifter::settle(std::uint32_t vertex) {
  constexpr std::uint32_t patience = 40;
  const std::uint32_t home = position_[vertex];
  double least = estimate_;
  std::uint32_t best = home;
  for (const int direction : {-1, 1}) {
    move(vertex, home);
    double last = estimate_;
    for (std::uint32_t at = home + direction, left = patience; at < row_.size() && left > 0;
         at += direction, --left) {
      move(vertex, at);
      if (estimate_ < least) std::tie(least, best) = std::pair(estimate_, at);
      if (estimate_ < last) std::tie(last, left) = std::pair(estimate_, patience);
    }
  }
  move(vertex, best);
  return best != home;
}

/// Moves or turns round a whole block, which single moves cannot do without first doing worse.
void Sifter::shake(Arrangement& arrangement) {
  std::array<Arrangement::iterator, 3> cuts;
  for (auto& cut : cuts)
    cut = arrangement.begin() + static_cast<std::ptrdiff_t>(random_.below(arrangement.size() + 1));
  std::ranges::sort(cuts);
  if (random_.one_in(2)) std::reverse(cuts[0], cuts[1]);
  std::rotate(cuts[0], cuts[1], cuts[2]);
}

Sifter::Result Sifter::improve(const Arrangement& start, Work work) {
  constexpr int max_idle_shakes = 20;
  const Allowance allowance(*budget_, work);
  rearrange(start);
  Result best{row_, estimate_};
  for (int idle = 0; idle < max_idle_shakes && !allowance.is_spent(); ++idle) {
    for (bool moved = true; std::exchange(moved, false);) {
      for (std::uint32_t vertex = 0; vertex < row_.size() && !allowance.is_spent(); ++vertex)
        moved = settle(vertex) || moved;
    }
    if (estimate_ < best.estimate) std::tie(best, idle) = std::pair(Result{row_, estimate_}, 0);
    Arrangement shaken = best.arrangement;
    shake(shaken);
    rearrange(shaken);
  }
  return best;
}

}  // namespace sogtest
