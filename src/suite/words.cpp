#include "suite/words.h"

#include <algorithm>
#include <set>

#include "support/errors.h"

namespace sogtest {
namespace {

constexpr std::string_view question_start = "accepts? ";

}  // namespace

bool reads_words(const Specification& specification) {
  const auto* const automaton = dynamic_cast<const Automaton*>(specification.model.get());
  if (automaton == nullptr || !automaton->is_plain() || specification.bindings.is_given())
    return false;
  for (const LabelId label : specification.actions.ids()) {
    const Action& action = specification.actions[label];
    if (!action.is_internal() && action != Action{automaton->labels()[label], "ok"}) return false;
  }
  return true;
}

bool is_finite_automaton(const Specification& specification) {
  return reads_words(specification) &&
         std::ranges::any_of(dynamic_cast<const Automaton&>(*specification.model).drawing().states,
                             &State::is_final);
}

Symbols word_of(const Specification& specification, const Path& path) {
  Symbols word;
  for (const TransitionId transition : path) {
    if (const auto& symbol = specification.action(transition).send) word.push_back(*symbol);
  }
  return word;
}

Language::Language(const Specification& specification)
    : specification_(&specification),
      automaton_(&dynamic_cast<const Automaton&>(*specification.model)) {}

Language::States Language::closed(States states) const {
  std::set<StateId> reached;
  while (!states.empty()) {
    const StateId state = states.back();
    states.pop_back();
    if (!reached.insert(state).second) continue;
    for (const TransitionId t : automaton_->leaving(state)) {
      if (specification_->action(t).is_internal()) states.push_back(automaton_->edge(t).target);
    }
  }
  return {reached.begin(), reached.end()};
}

Language::States Language::after(const States& states, const std::string& symbol) const {
  States next;
  for (const StateId state : states) {
    for (const TransitionId t : automaton_->leaving(state)) {
      if (specification_->action(t).send == symbol) next.push_back(automaton_->edge(t).target);
    }
  }
  return closed(std::move(next));
}

bool Language::accepts(const Symbols& word) const {
  States states = initial();
  for (const std::string& symbol : word) states = after(states, symbol);
  return std::ranges::any_of(states, [&](StateId s) { return automaton_->state(s).is_final; });
}

Action Language::question(const Symbols& word) const {
  JsonWriter json;
  json.strings(word, JsonWriter::Layout::one_line);
  std::string line = std::string(question_start) + std::move(json).finish();
  line.pop_back();  // The writer's line break.
  return {std::move(line), accepts(word) ? "yes" : "no"};
}

Specification Language::asking(const Symbols& word) const {
  AutomatonDrawing drawing;
  const StateId state = drawing.states.add({"asked"});
  drawing.edges.add({state, drawing.labels.intern("question"), state, "question"});
  return {std::make_shared<Automaton>(std::move(drawing)), {question(word)}};
}

std::optional<std::string> Language::answer(const std::string& line) const {
  if (!line.starts_with(question_start)) return std::nullopt;
  try {
    const Source word{"question", line.substr(question_start.size())};
    return question(JsonFile(word).root().strings()).expect;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace sogtest
