#include "plan/selection.h"

#include <fmt/core.h>

#include "sog/observable_set.h"
#include "support/errors.h"
#include "support/pattern.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// Numbered things that patterns pick from.
struct Candidates {
  std::size_t count;
  const char* noun;
  std::function<bool(const Pattern&, std::size_t)> matches;

  void mark(std::string_view option, const std::vector<std::string>& patterns, bool value,
            std::vector<bool>& marks) const {
    for (const std::string& text : patterns) {
      const Pattern pattern(text);
      bool matched = false;
      for (std::size_t i = 0; i < count; ++i) {
        if (!matches(pattern, i)) continue;
        marks[i] = value;
        matched = true;
      }
      if (!matched) pattern.fail_unmatched(option, noun);
    }
  }
};

Candidates transitions_of(const Model& model) {
  return {model.transition_count(), "transition", [&model](const Pattern& pattern, std::size_t i) {
            const auto t = static_cast<TransitionId>(i);
            return pattern.matches(model.id(t)) || pattern.matches(model.labels()[model.label(t)]);
          }};
}

std::vector<bool> wanted_among(const Candidates& candidates, const PlanOptions& options,
                               const std::vector<std::string>& avoid) {
  if (options.wanted) return *options.wanted;
  std::vector<bool> wanted(candidates.count, options.target.empty() && options.reach.empty());
  candidates.mark("--target", options.target, true, wanted);
  candidates.mark("--exclude", options.exclude, false, wanted);
  candidates.mark("--avoid", avoid, false, wanted);
  if (options.reach.empty() && std::find(wanted.begin(), wanted.end(), true) == wanted.end()) {
    throw InputError(candidates.count > 0 ? "--exclude and --avoid leave no target"
                                          : "the model has no target of this --coverage");
  }
  return wanted;
}

}  // namespace

std::vector<TransitionId> select_transitions(const Model& model, std::string_view option,
                                             const std::vector<std::string>& patterns) {
  std::vector<bool> is_selected(model.transition_count());
  transitions_of(model).mark(option, patterns, true, is_selected);
  std::vector<TransitionId> transitions;
  for (const TransitionId t : model.transitions()) {
    if (is_selected[index_of(t)]) transitions.push_back(t);
  }
  return transitions;
}

std::vector<TransitionId> select_observable(const PetriNet& model,
                                            const std::vector<std::string>& patterns) {
  return patterns.empty() ? structural_observable_set(model.net())
                          : select_transitions(model, "--observe", patterns);
}

std::vector<bool> wanted_targets(std::size_t count,
                                 const std::function<std::string(std::size_t)>& name,
                                 const PlanOptions& options) {
  const auto matches = [&](const Pattern& pattern, std::size_t i) {
    return pattern.matches(name(i));
  };
  return wanted_among({count, "target", matches}, options, {});
}

std::vector<bool> wanted_transitions(const Model& model, const PlanOptions& options) {
  return wanted_among(transitions_of(model), options, options.avoid);
}

bool is_deadlock(std::string_view reach) {
  return lower_case(trimmed(reach)) == "deadlock";
}

std::optional<StateId> state_to_reach(const Automaton& automaton, const std::string& reach) {
  const auto& states = automaton.drawing().states;
  const auto found = std::ranges::find(states, trimmed(reach), &State::id);
  if (found != states.end()) return static_cast<StateId>(found - states.begin());
  if (is_deadlock(reach)) return std::nullopt;
  throw InputError(
      fmt::format("--reach {}: an automaton takes the id of a state, or deadlock", quote(reach)));
}

DeadTarget dead_target(std::string name, std::string proof, const std::string& reason,
                       const PlanOptions& options) {
  return {std::move(name), std::move(proof),
          reason + (options.avoid.empty() ? "" : ", if no avoided transition fires")};
}

DeadTarget unreachable_target(std::string name, const PlanOptions& options) {
  return dead_target(std::move(name), "reachability", "lies on no path from the initial state",
                     options);
}

}  // namespace sogtest
