#pragma once

#include <vector>

#include "plan/lower_bound.h"
#include "plan/walk.h"
#include "plan/workshop.h"

namespace sogtest {

enum class CountOrder : std::uint8_t { loops_first, random };

/// A walk that owes the counts.
Walk walk_for_counts(Workshop& workshop, const FiringCounts& counts, CountOrder order);

/// Fires as much of the counts as will fire, and then splices what is left into those tests as
/// loops, as Hierholzer builds an Euler tour. The result may miss targets.
std::vector<Path> fire_counts(Workshop& workshop, const FiringCounts& counts, CountOrder order);

}  // namespace sogtest
