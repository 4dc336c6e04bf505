#include "upkeep/differences.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/automaton.h"
#include "model/petri_net.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Element = Difference::Element;

struct Definition {
  Element element;
  std::string_view name;
  std::string words;
  /// If there are scripts, the words with code in place of their text.
  std::string code;

  auto key() const { return std::tie(element, name); }
  const std::string& meaning() const { return code.empty() ? words : code; }

  void add(std::string_view phrase) {
    words.append(words.empty() ? "" : ", ").append(phrase);
    if (!code.empty()) code.append(", ").append(phrase);
  }
  void add(std::string_view key, const std::string& text) {
    if (!text.empty()) add(fmt::format("{} {:?}", key, text));
  }
};

/// The definition of each element of a specification, which it borrows.
class Inventory {
 public:
  static std::vector<Definition> of(const Specification& specification) {
    Inventory inventory;
    if (const auto* const net = dynamic_cast<const PetriNet*>(specification.model.get())) {
      inventory.add_net(*net);
    } else {
      inventory.add_automaton(dynamic_cast<const Automaton&>(*specification.model));
    }
    inventory.add_actions(specification);
    inventory.add_bindings(specification.bindings);
    std::ranges::sort(inventory.all_, {}, &Definition::key);
    return std::move(inventory.all_);
  }

 private:
  Definition& define(Element element, std::string_view name, std::string words = {}) {
    return all_.emplace_back(Definition{element, name, std::move(words)});
  }

  void add_net(const PetriNet& net) {
    constexpr std::array verbs{"take", "give", "read", "inhibit", "reset"};
    define(Element::model, "type", "net");
    for (const Place& place : net.drawing().places) {
      Definition& definition = define(Element::place, place.id, count_of(place.tokens, "token"));
      if (place.capacity) definition.add(fmt::format("capacity {}", *place.capacity));
    }
    for (const Transition& transition : net.drawing().transitions) {
      Definition& definition = define(Element::transition, transition.id);
      if (transition.label != transition.id) definition.add("label", transition.label);
      std::vector<std::tuple<ArcKind, std::string_view, Tokens>> arcs;
      for (const Arc& arc : transition.arcs)
        arcs.emplace_back(arc.kind, net.id(arc.place), arc.weight);
      std::ranges::sort(arcs);
      for (const auto& [kind, place, weight] : arcs) {
        definition.add(fmt::format("{} {:?}{}", verbs.at(index_of(kind)), place,
                                   weight == 1 ? "" : fmt::format("*{}", weight)));
      }
    }
  }

  void add_automaton(const Automaton& automaton) {
    const AutomatonDrawing& drawing = automaton.drawing();
    define(Element::model, "type", "automaton");
    define(Element::model, "start",
           drawing.start_edge ? "edge " + automaton.id(*drawing.start_edge)
                              : "state " + automaton.state(drawing.initial).id);
    // The values that the set-up leaves are what counts, whatever the order of its parts.
    std::vector<std::string> values;
    for (std::size_t i = 0; i < drawing.variables.size(); ++i) {
      if (const Value value = automaton.initial_values()[i]; value != unset)
        values.push_back(fmt::format("{} = {}", drawing.variables[i], describe_value(value)));
    }
    std::ranges::sort(values);
    if (!values.empty()) define(Element::model, "setup", fmt::to_string(fmt::join(values, ", ")));

    for (const State& state : drawing.states) {
      Definition& definition = define(Element::state, state.id, state.is_final ? "final" : "");
      if (state.details) add_details(*state.details, drawing, definition);
    }
    for (const Edge& edge : drawing.edges) add_edge(automaton, edge);
  }

  void add_edge(const Automaton& automaton, const Edge& edge) {
    Definition& definition = define(Element::transition, edge.id);
    const std::string source = edge.source == outside ? "" : automaton.state(edge.source).id;
    const std::string& label = automaton.labels()[edge.label];
    const std::string& target = automaton.state(edge.target).id;
    if (edge.id != edge_id(source, label, target)) {
      definition.add("from", source);
      definition.add("label", label);
      definition.add("to", target);
    }
    if (edge.details) add_details(*edge.details, automaton.drawing(), definition);
  }

  static void add_details(const Details& details, const AutomatonDrawing& drawing,
                          Definition& definition) {
    definition.add("part", details.part);
    definition.add("name", details.name);
    definition.add("shared", details.shared);
    std::vector<std::string> requirements = details.requirements;
    std::ranges::sort(requirements);
    for (const std::string& requirement : requirements) definition.add("requirement", requirement);
    add_script("guard", details.guard, drawing, definition);
    add_script("actions", details.action, drawing, definition);
  }

  static void add_script(std::string_view key, const Script& script,
                         const AutomatonDrawing& drawing, Definition& definition) {
    if (script.code.empty()) return;
    std::string code = fmt::format("{} {}", definition.meaning(), key);
    for (const auto& [op, operand] : script.code) {
      const bool has_variable = op == Script::Op::load || op == Script::Op::store;
      code += fmt::format(" {}:{}", index_of(op),
                          has_variable ? drawing.variables[operand] : std::to_string(operand));
    }
    definition.add(key, script.text);
    definition.code = std::move(code);
  }

  void add_actions(const Specification& specification) {
    for (const LabelId label : specification.actions.ids()) {
      const Action& action = specification.actions[label];
      Definition& definition = define(Element::label, specification.model->labels()[label]);
      if (action.send) definition.add(fmt::format("send {:?}", *action.send));
      if (action.expect) definition.add(fmt::format("expect {:?}", *action.expect));
      if (!action.send && !action.expect) definition.add(action.quiet ? "silence" : "internal");
    }
  }

  void add_bindings(const Bindings& bindings) {
    for (const auto& [key, json] : bindings.flat_json) define(Element::setting, key, json);
    for (const auto& [key, members] : bindings.nested_json) {
      for (const auto& [name, json] : members)
        define(key == "labels" ? Element::binding : Element::parameter, name, json);
    }
  }

  std::vector<Definition> all_;
};

}  // namespace

std::vector<Difference> differences_between(const Specification& before,
                                            const Specification& after) {
  const std::vector<Definition> olds = Inventory::of(before);
  const std::vector<Definition> news = Inventory::of(after);
  std::vector<Difference> differences;
  for (auto old = olds.begin(), now = news.begin(); old != olds.end() || now != news.end();) {
    const bool is_in_old = now == news.end() || (old != olds.end() && old->key() <= now->key());
    const bool is_in_new = old == olds.end() || (now != news.end() && now->key() <= old->key());
    const Definition& either = is_in_old ? *old : *now;
    // A label comes and goes only with its transitions, which say enough.
    if (is_in_old && is_in_new ? old->meaning() != now->meaning()
                               : either.element != Element::label) {
      differences.push_back({either.element, std::string(either.name)});
      if (is_in_old) differences.back().before = old->words;
      if (is_in_new) differences.back().after = now->words;
    }
    if (is_in_old) ++old;
    if (is_in_new) ++now;
  }
  return differences;
}

}  // namespace sogtest
