#pragma once

#include <set>
#include <string>

#include "mutation/limits.h"
#include "mutation/mutants.h"

namespace sogtest::mutation {

/// Adds tests that catch the survivors, and brings their fates up to date. The tests keep to the
/// suite's `avoid` and `max_length`, and those that it had stay as they are. If it throws
/// LimitReached, the suite and the fates still agree. If the model itself strays, the tests are
/// kept short: in a long one, a single stray would spoil all that comes after it.
/// Returns the variables that the traces of the remaining survivors use before they have a value.
std::set<std::string> kill_survivors(Population& population, Subject& subject, Suite& suite,
                                     Effort effort, bool model_strays, Budget& budget);

}  // namespace sogtest::mutation
