#pragma once

#include <vector>

#include "plan/ledger.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

struct ShortSuite {
  std::vector<Path> tests;
  Cost lower_bound = 0;
};

/// Turns witnesses into a short suite for the problem's targets, which must all have one within the
/// length limit. `best` is a whole suite at every moment, also if TimeLimitReached is thrown.
void shorten(const Problem& problem, Ledger& ledger, std::int64_t effort, Budget& budget,
             Random& random, ShortSuite& best);

}  // namespace sogtest
