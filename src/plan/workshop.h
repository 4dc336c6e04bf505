#pragma once

#include "plan/ledger.h"
#include "plan/prune.h"
#include "plan/search.h"

namespace sogtest {

/// The tools that tours and their improvement share, for a problem whose targets all have
/// witnesses.
struct Workshop {
  Workshop(const Problem& solved, Ledger& witnesses, Budget& work, Random& chance);

  /// Draws new prices for the search, so that the next paths differ from the last ones and lead
  /// through missing targets.
  void shake_prices(const TransitionSet& missing);
  void set_price(TransitionId transition, bool is_missing);

  /// A short path from the initial marking that ends in the target and respects the length limit.
  Path path_to(TransitionId target);

  std::size_t known_depth(TransitionId target) const { return ledger.witness(target).size(); }

  /// The work of a search that is expected to succeed at once.
  Work quick_search() const { return 30 * static_cast<Work>(problem.net.size()) + 2000; }

  static constexpr Relaxation::Price step_price = 16;

  const Problem& problem;
  Ledger& ledger;
  Budget& budget;
  Random& random;
  Search search;
  Pruner pruner;
  /// The relaxed plan's price for enabling each transition from the initial marking, in steps.
  PerTransition<Relaxation::Price> depth;
};

}  // namespace sogtest
