#pragma once

#include <functional>
#include <string>

#include "graph/cover.h"
#include "graph/unfold.h"
#include "plan/plan.h"

namespace sogtest {

/// The targets of a criterion, and how they are met on the explicit states of a model.
struct GraphTargets {
  std::size_t count = 0;
  std::function<std::string(GoalId)> name;
  /// Adds the targets that an arc meets.
  std::function<void(const Graph&, ArcId, std::vector<GoalId>&)> met_by;
  std::vector<GoalId> at_root;
  /// Whether `met_by` needs the line graph, as it looks at the step before.
  bool spans_two_steps = false;
};

/// The results borrow the arguments.
GraphTargets automaton_targets(const Automaton& automaton, const Actions& actions,
                               Criterion criterion);
/// With no end to a net's markings, only this many, the nearest, get their inputs.
constexpr std::size_t nearest_states = 1000;
/// Each input that each state of the unfolding accepts.
GraphTargets input_targets(const Model& model, const Actions& actions, const Unfolding& unfolding);

}  // namespace sogtest
