#pragma once

#include "plan/ledger.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

/// Random walks that fire whatever has not fired yet, until `patience` work finds nothing new.
void witness_by_walking(Ledger& ledger, Work patience, Budget& budget, Random& random);

enum class NoveltyOrder : std::uint8_t {
  fewest_steps,
  fewest_changes,  ///< Markings most like the initial one first: one process runs while others
                   ///< rest.
};

/// A search that keeps only markings in which two places show token counts that they
/// have not shown together before (Lipovetzky and Geffner, 2012). It gets to targets whose guards
/// undo each other, which mislead a relaxed plan, and its witnesses are short.
void witness_by_novelty(Ledger& ledger, NoveltyOrder order, Work work, Budget& budget);

/// A directed search for each open target, which share the work. A search that runs out of markings
/// is a proof ("exhaustive-search").
void witness_by_search(Ledger& ledger, Work work, Budget& budget, Random& random);

/// Fires the fewest firings that the state equation needs to enable each open target, in random
/// orders. That reaches targets which many processes must first prepare, each in its own way.
void witness_by_counts(Ledger& ledger, Work work, Budget& budget, Random& random);

}  // namespace sogtest
