#pragma once

#include "plan/ledger.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

/// Random walks that fire whatever has not fired yet, until `patience` work finds nothing new.
void witness_by_walking(Ledger& ledger, Work patience, Budget& budget, Random& random);

/// A directed search for each open target, which share the work. A search that runs out of markings
/// is a proof ("exhaustive-search").
void witness_by_search(Ledger& ledger, Work work, Budget& budget, Random& random);

}  // namespace sogtest
