#include "plan/selection.h"

#include "sog/observable_set.h"
#include "support/pattern.h"

namespace sogtest {

std::vector<TransitionId> select_transitions(const Model& model, std::string_view option,
                                             const std::vector<std::string>& patterns) {
  TransitionSet selected(model.transition_count());
  for (const std::string& text : patterns) {
    const Pattern pattern(text);
    bool matched = false;
    for (const TransitionId t : model.transitions()) {
      if (!pattern.matches(model.id(t)) && !pattern.matches(model.labels()[model.label(t)]))
        continue;
      selected.insert(t);
      matched = true;
    }
    if (!matched) pattern.fail_unmatched(option, "transition");
  }
  std::vector<TransitionId> transitions = selected.members();
  std::ranges::sort(transitions);
  return transitions;
}

std::vector<TransitionId> select_observable(const PetriNet& model,
                                            const std::vector<std::string>& patterns) {
  return patterns.empty() ? structural_observable_set(model.net())
                          : select_transitions(model, "--observe", patterns);
}

}  // namespace sogtest
