#pragma once

#include <optional>
#include <string>

#include "plan/ledger.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

/// Finds a witness or a proof for each target. Returns the cause if some stay open.
std::optional<std::string> settle(const Problem& problem, const PlanOptions& options,
                                  Ledger& ledger, Budget& budget, Random& random);

}  // namespace sogtest
