#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/automaton.h"
#include "model/petri_net.h"
#include "plan/plan.h"

namespace sogtest {

/// The transitions whose id or label matches one of the patterns, in rising order.
/// Throws InputError, naming `option`, for a pattern that matches none.
std::vector<TransitionId> select_transitions(const Model& model, std::string_view option,
                                             const std::vector<std::string>& patterns);

/// The transitions that the patterns name, or the structural set if there are no patterns.
std::vector<TransitionId> select_observable(const PetriNet& model,
                                            const std::vector<std::string>& patterns);

/// For each target, whether `--target`, `--exclude` and `--reach` leave it to be covered.
/// Throws InputError for a pattern that matches none, or if nothing is left to aim at.
std::vector<bool> wanted_targets(std::size_t count,
                                 const std::function<std::string(std::size_t)>& name,
                                 const PlanOptions& options);
/// The same for transitions, which patterns also pick by label, and of which the avoided are not
/// wanted.
std::vector<bool> wanted_transitions(const Model& model, const PlanOptions& options);

/// Whether a `--reach` asks for a deadlock.
bool is_deadlock(std::string_view reach);
/// The state that a `--reach` names; none for a deadlock. Throws InputError.
std::optional<StateId> state_to_reach(const Automaton& automaton, const std::string& reach);

/// A target that is dead by the given proof, which took the options' `--avoid` for granted.
DeadTarget dead_target(std::string name, std::string proof, const std::string& reason,
                       const PlanOptions& options);
/// A target that an exhaustive search did not meet.
DeadTarget unreachable_target(std::string name, const PlanOptions& options);

}  // namespace sogtest
