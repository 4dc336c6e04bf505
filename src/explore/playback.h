#pragma once

#include <optional>

#include "explore/explore.h"
#include "explore/judge.h"

namespace sogtest::exploration {

struct Playback {
  std::optional<Finding> finding;
  /// The last quiet state, if the run ended in one.
  std::optional<GlobalState> outcome;
  /// Where the schedule has steps that could not be taken.
  std::vector<std::size_t> skipped;
  bool is_cut = false;
};

/// Takes those steps of the schedule that it can, then the oldest deliveries, until the cluster is
/// quiet or something is wrong.
Playback play(Driver& driver, Judge& judge, const Schedule& schedule, std::size_t max_depth);

/// Looks for the same problem with fewer faults, then fewer steps, then fewer steps out of their
/// natural order. If a limit is reached, it keeps the best so far.
void shrink(Driver& driver, Judge& judge, Finding& finding, std::size_t max_depth);

Schedule schedule_of(const Finding& finding);

}  // namespace sogtest::exploration
