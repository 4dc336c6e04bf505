#include "model/automaton.h"

#include "model/automaton_execution.h"

namespace sogtest {

OptionalDetails::OptionalDetails(Details details) {
  const bool is_empty = details.part.empty() && details.name.empty() && details.shared.empty() &&
                        details.guard.text.empty() && details.action.text.empty() &&
                        details.requirements.empty();
  if (!is_empty) details_ = std::make_shared<const Details>(std::move(details));
}

const Details& OptionalDetails::operator*() const {
  static const Details none;
  return details_ ? *details_ : none;
}

std::string edge_id(std::string_view source, std::string_view label, std::string_view target) {
  std::string id;
  id.reserve(source.size() + label.size() + target.size() + 5);
  id.append(source).append(" -").append(label).append("-> ").append(target);
  return id;
}

Automaton::Automaton(AutomatonDrawing drawing)
    : drawing_(std::move(drawing)), initial_values_(drawing_.variables.size(), unset) {
  std::unordered_map<std::string_view, StateId> first_sharing;
  for (const StateId s : drawing_.states.ids()) {
    const Details& details = *state(s).details;
    hubs_.add(details.shared.empty() ? s
                                     : first_sharing.try_emplace(details.shared, s).first->second);
    has_scripts_ |= !details.action.code.empty();
    is_plain_ &= hubs_[s] == s;
  }
  IdLists<StateId, TransitionId>::Entries leaving;
  for (const TransitionId t : transitions()) {
    const Details& details = *edge(t).details;
    has_scripts_ |= !details.guard.code.empty() || !details.action.code.empty();
    if (edge(t).source != outside) leaving.emplace_back(hub(edge(t).source), t);
  }
  is_plain_ &= !has_scripts_ && !drawing_.start_edge && leaving.size() == drawing_.edges.size();
  leaving_ = {drawing_.states.size(), leaving};

  for (const Details& setup : drawing_.setup) setup.action.run(initial_values_);
  if (drawing_.initial != outside) state(drawing_.initial).details->action.run(initial_values_);
}

bool Automaton::has_requirements() const {
  const auto names_any = [](const auto& element) { return !element.details->requirements.empty(); };
  return std::ranges::any_of(drawing_.states, names_any) ||
         std::ranges::any_of(drawing_.edges, names_any);
}

std::span<const TransitionId> Automaton::leaving(StateId state) const {
  if (state != outside) return leaving_[hub(state)];
  if (drawing_.start_edge) return {&*drawing_.start_edge, 1};
  return {};
}

bool Automaton::run_scripts(StateId from, TransitionId transition, Values& values) const {
  const Edge& taken = edge(transition);
  const bool jumps = from != outside && from != taken.source;
  return (!jumps || state(taken.source).details->action.run(values)) &&
         taken.details->guard.run(values) && taken.details->action.run(values) &&
         state(taken.target).details->action.run(values);
}

std::unique_ptr<Execution> Automaton::start() const {
  return std::make_unique<AutomatonExecution>(*this);
}

}  // namespace sogtest
