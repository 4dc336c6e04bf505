#pragma once

#include <optional>
#include <string>

#include "plan/ledger.h"
#include "support/budget.h"
#include "support/random.h"
#include "symbolic/pump.h"

namespace sogtest {

/// Finds a witness or a proof for each target. Returns the cause if some stay open.
std::optional<std::string> settle(const Problem& problem, const PlanOptions& options,
                                  Ledger& ledger, Budget& budget, Random& random);

std::string explain_unbounded(const PetriNet& model, const Pump& pump);

/// The net without the transitions that quick proofs show to be dead. It has the same behaviour,
/// and often a far smaller diagram.
Net live_part(const PetriNet& model, Budget& budget);

}  // namespace sogtest
