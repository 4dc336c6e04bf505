#pragma once

#include "plan/ledger.h"
#include "support/budget.h"

namespace sogtest {

// Each of these over-approximates what the net can do, and enters a proof in the ledger for every
// transition that cannot fire even so. They need no bound on the net. The cheapest comes first.

/// "structural": a guard contradicts itself, or nothing that can fire would ever meet it.
void prove_by_structure(const Problem& problem, Ledger& ledger, Budget& budget);

/// "exclusion": the transition needs two tokens that are never there at the same time.
void prove_by_exclusion(const Problem& problem, Ledger& ledger, Budget& budget);

/// "state-equation": the transition needs more of a weighted sum of tokens than there ever is.
void prove_by_state_equation(const Problem& problem, Ledger& ledger, Work work, Budget& budget);

}  // namespace sogtest
