#pragma once

#include <span>
#include <vector>

#include "plan/facts.h"
#include "plan/suite_program.h"

namespace sogtest {

/// Rows that every suite meets and the solution `firings` does not.
///
/// The state equation lets a loop fire on borrowed tokens. But take facts that are all false at
/// first, one of which a target needs: the first step to make one true needs none of them. So at
/// least one such step fires.
std::vector<SuiteProgram::Row> violated_landmarks(const Problem& problem, const Facts& facts,
                                                  std::span<const double> firings, Budget& budget);

}  // namespace sogtest
