#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "model/net.h"
#include "symbolic/hypergraph.h"

namespace sogtest {

/// A basis of the place invariants, in which no two start at the same position of an arrangement
/// and no two end at the same. The number that cross a cut is then the least that any basis has
/// there: how many sums of tokens a diagram must remember across it (Amparore et al., TACAS 2019).
///
/// Only which factors are zero matters, so the arithmetic is modulo a prime.
class InvariantBasis {
 public:
  /// Vertex `v` is `places[v]`. The basis is empty if it would take too much work or memory.
  InvariantBasis(const Net& net, std::span<const PlaceId> places, Work work, Budget& budget);
  /// An empty basis.
  explicit InvariantBasis(Budget& budget) : budget_(&budget) {}

  /// Exchanges the vertices at `left` and `left + 1`.
  void swap_at(std::uint32_t left);
  void rearrange(const Arrangement& arrangement);

  /// The invariants that start at this position, less those that end there.
  int opened_at(std::uint32_t position) const {
    return (owner_[start][position] != none ? 1 : 0) - (owner_[end][position] != none ? 1 : 0);
  }

 private:
  using Factors = std::vector<std::uint32_t>;
  enum Side : std::uint8_t { start, end };
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Invariant {
    Factors factors;                    ///< By vertex.
    std::array<std::uint32_t, 2> tips;  ///< The first and last position with a factor.
  };

  void measure(Invariant& invariant, std::uint32_t first, std::uint32_t last) const;
  void cancel(Invariant& changed, const Invariant& other, std::uint32_t position);
  void seat(std::uint32_t invariant, Side side);

  Budget* budget_;
  Arrangement row_;
  std::vector<Invariant> invariants_;
  std::array<std::vector<std::uint32_t>, 2>
      owner_;  ///< Which invariant starts, or ends, at a position.
};

}  // namespace sogtest
