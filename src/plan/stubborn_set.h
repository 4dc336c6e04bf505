#pragma once

#include <vector>

#include "plan/facts.h"
#include "support/budget.h"

namespace sogtest {

/// Partial-order reduction (Valmari, 1989; Schmidt, 1999). Any path that enables the goal holds a
/// transition of the stubborn set, and the first such one can be moved to the front. A search that
/// fires only these therefore loses neither the goal nor a shortest path to it.
class StubbornSet {
 public:
  StubbornSet(const Net& net, const Facts& facts, Budget& budget);

  /// The enabled members of a stubborn set for a goal that the marking does not enable.
  const std::vector<TransitionId>& choices(const Marking& marking, TransitionId goal);

 private:
  void add_helpers(FactId fact);
  void add_rivals(TransitionId transition);

  const Net* net_;
  const Facts* facts_;
  Budget* budget_;
  TransitionSet members_;
  IdSet<FactId> helped_;
  PlaceSet lowered_;
  PlaceSet raised_;
  PlaceSet reset_;
  std::vector<TransitionId> choices_;
  std::size_t work_ = 0;
};

}  // namespace sogtest
