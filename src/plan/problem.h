#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "model/petri_net.h"
#include "plan/plan.h"

namespace sogtest {

/// What the planner solves: fire each target of a net at least once.
///
/// A goal that is not a transition of the model, such as a condition on the marking, is a *probe*:
/// an added transition that only has guards. Probes cost nothing, and appear in no test.
struct Problem {
  const PetriNet& model;
  Net net;
  std::vector<TransitionId> targets;
  Cost reset_cost = 1;
  std::size_t max_length = std::numeric_limits<std::size_t>::max();
  /// A probe that tests for only one of the ways to meet its goal. A suite may meet the goal
  /// another way, so the lower bound leaves this target out.
  std::optional<TransitionId> stand_in;
  /// What every suite is already known to cost.
  Cost least_cost = 0;

  bool is_probe(TransitionId transition) const {
    return index_of(transition) >= model.transition_count();
  }

  std::size_t length_of(std::span<const TransitionId> path) const {
    if (net.transition_count() == model.transition_count()) return path.size();
    return path.size() - static_cast<std::size_t>(std::ranges::count_if(
                             path, [&](TransitionId t) { return is_probe(t); }));
  }
  Cost cost_of(const Path& path) const {
    return path.empty() ? 0 : static_cast<Cost>(length_of(path)) + reset_cost;
  }
  Cost cost_of(const std::vector<Path>& paths) const {
    Cost cost = 0;
    for (const Path& path : paths) cost += cost_of(path);
    return cost;
  }
};

}  // namespace sogtest
