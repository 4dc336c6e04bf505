#pragma once

#include <memory>

#include "model/automaton.h"
#include "support/budget.h"

namespace sogtest::mutation {

/// An automaton in which every edge has a source.
struct ReadyAutomaton {
  std::shared_ptr<const Automaton> automaton;
  /// The model's transitions that its edges stand for.
  PerTransition<TransitionId> origins;
};

/// The model must be an automaton. One that is not plain is unfolded, unless that gives too many
/// states.
ReadyAutomaton ready_to_mutate(const std::shared_ptr<const Model>& model, Budget& budget);

}  // namespace sogtest::mutation
