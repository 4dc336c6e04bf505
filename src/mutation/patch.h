#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "model/petri_net.h"

namespace sogtest::mutation {

/// What is needed to write a mutant out, but does not make it another mutant.
template <class T>
struct Incidental {
  T value;
  bool operator==(const Incidental& /*other*/) const { return true; }
  std::strong_ordering operator<=>(const Incidental& /*other*/) const {
    return std::strong_ordering::equal;
  }
};

/// The id of a transition that the model lacks.
constexpr TransitionId no_transition{UINT32_MAX};

struct AddedEdge {
  StateId source;
  LabelId label;
  StateId target;
  /// The edge whose guard and action it has, if it has any.
  TransitionId scripts_of = no_transition;
  auto operator<=>(const AddedEdge&) const = default;
};

struct AddedTransition {
  TransitionId replaces;
  LabelId label;
  std::vector<Effect> effects;
  Incidental<std::vector<Arc>> arcs;
  auto operator<=>(const AddedTransition&) const = default;
};

/// A mutant, as an overlay on its model. Every list is in rising order and holds only real
/// differences, so that two ways to make one mutant give equal patches. An empty one is the model.
struct Patch {
  std::vector<TransitionId> removed;
  /// The names of added states or places, which are numbered after the model's.
  Incidental<std::vector<std::string>> new_names;

  std::vector<AddedEdge> edges;
  std::optional<StateId> initial;
  std::vector<StateId> removed_states;
  /// States that are final in the mutant or in the model, but not in both.
  std::vector<StateId> flipped;

  std::vector<AddedTransition> transitions;
  /// Of the initial marking.
  std::vector<Change> tokens;

  auto operator<=>(const Patch&) const = default;
};

}  // namespace sogtest::mutation
