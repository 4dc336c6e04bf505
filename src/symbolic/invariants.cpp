#include "symbolic/invariants.h"

namespace sogtest {
namespace {

constexpr std::int64_t prime = 2'147'483'647;

std::uint32_t reduced(std::int64_t value) {
  return static_cast<std::uint32_t>((value % prime + prime) % prime);
}

/// `a * b - c * d`, modulo the prime.
std::uint32_t cross(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) {
  return static_cast<std::uint32_t>((a * b + c * (prime - d)) % prime);
}

using SparseRow = std::vector<std::pair<std::size_t, std::uint32_t>>;

/// A combination of two rows with the same first column, in which that column is zero.
SparseRow eliminated(const SparseRow& row, const SparseRow& pivot) {
  SparseRow result;
  for (auto a = row.begin(), b = pivot.begin(); a != row.end() || b != pivot.end();) {
    const std::size_t column =
        std::min(a != row.end() ? a->first : SIZE_MAX, b != pivot.end() ? b->first : SIZE_MAX);
    const std::uint32_t x = a != row.end() && a->first == column ? a++->second : 0;
    const std::uint32_t y = b != pivot.end() && b->first == column ? b++->second : 0;
    if (const auto value = cross(x, pivot.front().second, y, row.front().second))
      result.emplace_back(column, value);
  }
  return result;
}

/// Gaussian elimination on the incidence matrix, with one more column for each place to record
/// which places a row has come to combine. A reset counts only as far as it is sure to take.
std::vector<std::vector<std::uint32_t>> find_invariants(const Net& net,
                                                        std::span<const PlaceId> places, Work work,
                                                        Budget& budget) {
  constexpr std::size_t max_factors = 4'000'000;
  const Allowance allowance(budget, work);
  const std::size_t first_tag = net.transition_count();
  std::vector<SparseRow> pivots(first_tag);
  std::vector<std::vector<std::uint32_t>> invariants;
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    SparseRow row;
    for (const Use& use : net.uses(places[vertex])) {
      if (const auto factor = reduced(use.gain()))
        row.emplace_back(index_of(use.transition), factor);
    }
    std::ranges::sort(row);
    row.emplace_back(first_tag + vertex, 1);
    while (row.front().first < first_tag && !pivots[row.front().first].empty()) {
      budget.spend_on(20 + 8 * (row.size() + pivots[row.front().first].size()));
      row = eliminated(row, pivots[row.front().first]);
    }
    if (allowance.is_spent() || invariants.size() * places.size() > max_factors) return {};
    if (row.front().first < first_tag) {
      pivots[row.front().first] = row;
      continue;
    }
    auto& factors = invariants.emplace_back(places.size());
    for (const auto& [column, factor] : row) factors[column - first_tag] = factor;
  }
  return invariants;
}

}  // namespace

InvariantBasis::InvariantBasis(const Net& net, std::span<const PlaceId> places, Work work,
                               Budget& budget)
    : budget_(&budget) {
  for (Factors& factors : find_invariants(net, places, work, budget))
    invariants_.push_back({std::move(factors), {}});
}

void InvariantBasis::rearrange(const Arrangement& arrangement) {
  row_ = arrangement;
  for (Invariant& invariant : invariants_)
    measure(invariant, 0, static_cast<std::uint32_t>(row_.size() - 1));
  for (const Side side : {start, end}) {
    owner_[side].assign(row_.size(), none);
    for (std::uint32_t i = 0; i < invariants_.size(); ++i) seat(i, side);
  }
}

void InvariantBasis::measure(Invariant& invariant, std::uint32_t first, std::uint32_t last) const {
  while (invariant.factors[row_[first]] == 0) ++first;
  while (invariant.factors[row_[last]] == 0) --last;
  invariant.tips = {first, last};
}

/// Makes `changed` zero at a position, by subtracting an invariant that lies within it.
void InvariantBasis::cancel(Invariant& changed, const Invariant& other, std::uint32_t position) {
  const std::uint32_t mine = changed.factors[row_[position]];
  const std::uint32_t theirs = other.factors[row_[position]];
  for (std::uint32_t at = changed.tips[start]; at <= changed.tips[end]; ++at) {
    std::uint32_t& factor = changed.factors[row_[at]];
    if ((factor | other.factors[row_[at]]) != 0)
      factor = cross(factor, theirs, other.factors[row_[at]], mine);
  }
  budget_->spend(changed.tips[end] - changed.tips[start]);
  measure(changed, changed.tips[start], changed.tips[end]);
}

/// Enters the invariant's tip on one side. Of two with the same tip, the longer gives way.
void InvariantBasis::seat(std::uint32_t invariant, Side side) {
  const auto length = [&](std::uint32_t i) {
    return invariants_[i].tips[end] - invariants_[i].tips[start];
  };
  for (;;) {
    const std::uint32_t position = invariants_[invariant].tips[side];
    std::uint32_t& owner = owner_[side][position];
    if (owner == none || length(invariant) < length(owner)) std::swap(owner, invariant);
    if (invariant == none) return;
    cancel(invariants_[invariant], invariants_[owner], position);
  }
}

void InvariantBasis::swap_at(std::uint32_t left) {
  std::swap(row_[left], row_[left + 1]);
  std::array<std::array<std::uint32_t, 2>, 2> moved{};
  for (const Side side : {start, end}) {
    for (const std::uint32_t offset : {0, 1}) {
      moved[side][offset] = std::exchange(owner_[side][left + offset], none);
      if (moved[side][offset] == none) continue;
      Invariant& invariant = invariants_[moved[side][offset]];
      measure(invariant, std::min(invariant.tips[start], left),
              std::max(invariant.tips[end], left + 1));
    }
  }
  for (const Side side : {start, end}) {
    for (const std::uint32_t invariant : moved[side]) {
      if (invariant != none) seat(invariant, side);
    }
  }
}

}  // namespace sogtest
