#pragma once

#include "mutation/mutants.h"

namespace sogtest::mutation {

/// Adds tests that catch the survivors, and brings their fates up to date. The tests keep to the
/// suite's `avoid` and `max_length`, and those that it had stay as they are. If it throws
/// LimitReached, the suite and the fates still agree.
void kill_survivors(Population& population, Subject& subject, Suite& suite, Work work_per_mutant,
                    Budget& budget);

}  // namespace sogtest::mutation
