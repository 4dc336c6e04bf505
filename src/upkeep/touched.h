#pragma once

#include <vector>

#include "suite/suite.h"

namespace sogtest {

/// For each test of `after`, whether it may judge a system otherwise than `before` did: it is not
/// in `before`, it fires a transition that changed, or the answers that the model allows changed at
/// one of its steps or after the last.
std::vector<bool> touched_tests(const Suite& before, const Suite& after);

}  // namespace sogtest
