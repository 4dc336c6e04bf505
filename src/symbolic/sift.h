#pragma once

#include <cstdint>
#include <vector>

#include "support/random.h"
#include "symbolic/invariants.h"

namespace sogtest {

/// Local search on an arrangement. It estimates a diagram's width at each cut from the transitions
/// and the invariants that cross it, and moves one vertex at a time to where the sum is least.
class Sifter {
 public:
  struct Result {
    Arrangement arrangement;
    double estimate;
  };

  /// The estimate at a cut is its transitions times its invariants to the power `invariant_power`.
  Sifter(const Hypergraph& graph, InvariantBasis basis, int invariant_power, Budget& budget);

  /// Sifts until nothing moves, then shakes and sifts again, until that stops paying or the work is
  /// spent.
  Result improve(const Arrangement& start, Work work);

 private:
  struct Ends {
    std::uint32_t first;
    std::uint32_t last;
  };
  struct Cut {
    int edges = 0;
    int invariants = 0;
  };

  void rearrange(const Arrangement& arrangement);
  double width(Cut cut) const;
  void swap_at(std::uint32_t left);
  void move(std::uint32_t vertex, std::uint32_t position);
  bool settle(std::uint32_t vertex);
  void shake(Arrangement& arrangement);

  const Hypergraph* graph_;
  InvariantBasis basis_;
  int invariant_power_;
  Budget* budget_;
  Random random_{1};

  Arrangement row_;
  std::vector<std::uint32_t> position_;
  std::vector<Ends> ends_;
  std::vector<std::uint8_t> marks_;
  std::vector<Cut> cut_before_;
  double estimate_ = 0;
};

}  // namespace sogtest
