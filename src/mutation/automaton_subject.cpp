#include <fmt/format.h>

#include "mutation/ready_automaton.h"
#include "mutation/shipped.h"
#include "mutation/subject.h"

namespace sogtest::mutation {
namespace {

constexpr TypeId state_type{3};
constexpr TypeId transition_type{4};
enum StateFeature : std::uint8_t { name, is_initial, is_final };
enum TransitionFeature : std::uint8_t { src, tar, symbol };

class AutomatonSubject final : public Subject {
 public:
  AutomatonSubject(const Specification& specification, ReadyAutomaton ready)
      : Subject(specification, types()),
        automaton_(std::move(ready.automaton)),
        drawing_(automaton_->drawing()),
        origins_(std::move(ready.origins)),
        is_finite_(is_finite_automaton(specification)),
        first_state_(graph().size()),
        first_edge_(first_state_ + drawing_.states.size()) {
    for (const StateId s : drawing_.states.ids()) {
      const State& state = drawing_.states[s];
      objects().add({state_type,
                     {take_name(state.id), s == drawing_.initial ? 1 : 0, state.is_final ? 1 : 0}});
    }
    for (const Edge& edge : drawing_.edges) {
      objects().add({transition_type,
                     {datum_of(object_of(edge.source)), datum_of(object_of(edge.target)),
                      symbol_of(edge.label)}});
    }
  }

  std::vector<Source> shipped_operators() const override {
    if (graph().all(output_type).empty()) return {automaton_operators()};
    return {automaton_operators(), mealy_operators()};
  }

  std::optional<Patch> patch_of(const Edits& edits) override {
    Patch patch;
    std::vector<ObjectId> states = edits.touched(state_type);
    Numbering<StateId> state_of{first_state_, drawing_.states.size(), states};
    std::erase_if(state_of.created,
                  [&](ObjectId s) { return !edits.is_created(s) || edits[s].is_removed; });
    if (!add_states(edits, states, state_of, patch)) return std::nullopt;

    std::erase_if(states, [&](ObjectId s) { return !edits[s].is_removed; });
    std::vector<ObjectId> edges = edits.touched(transition_type);
    add_referrers(transition_type, src, states, edges);
    add_referrers(transition_type, tar, states, edges);
    add_referrers(transition_type, symbol, touched_symbols(edits), edges);
    sort_and_merge(edges);
    for (const ObjectId id : edges) {
      const TransitionId t = edits.is_created(id)
                                 ? no_transition
                                 : static_cast<TransitionId>(index_of(id) - first_edge_);
      if (t != no_transition) patch.removed.push_back(t);
      const Datum source = edits.read(id, src);
      const Datum target = edits.read(id, tar);
      if (edits[id].is_removed || source == null || target == null) continue;
      const auto label = label_of(edits, id, symbol);
      if (!label) return std::nullopt;
      patch.edges.push_back({state_of(source), *label, state_of(target), if_scripted(t)});
    }
    cancel_edges(patch);
    return patch;
  }

  std::string describe(const Patch& patch) const override {
    const std::vector<std::string> names = new_names(patch);
    const auto name_of = [&](StateId state) { return state_name(state, names); };
    const auto is_gone = [&](StateId s) {
      return std::ranges::binary_search(patch.removed_states, s);
    };
    std::vector<std::string> parts;
    for (const StateId state : patch.removed_states) parts.push_back("no state " + name_of(state));
    for (const TransitionId t : patch.removed) {
      const Edge& edge = drawing_.edges[t];
      if (!is_gone(edge.source) && !is_gone(edge.target)) parts.push_back("without " + edge.id);
    }
    for (const AddedEdge& edge : patch.edges) parts.push_back("with " + id_of(edge, names));
    if (patch.initial) parts.push_back(name_of(*patch.initial) + " is initial");
    for (const StateId state : patch.flipped) {
      if (!is_gone(state))
        parts.push_back(name_of(state) + (was_final(state) ? " is not final" : " is final"));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
  }

  std::unique_ptr<Model> build(const Patch& patch) const override {
    const std::vector<std::string> names = new_names(patch);
    AutomatonDrawing mutant{
        .labels = alphabet().labels(), .variables = drawing_.variables, .setup = drawing_.setup};
    PerState<StateId> moved(drawing_.states.size() + names.size());
    for (const StateId s : moved.ids()) {
      const bool ends_words = was_final(s) != std::ranges::binary_search(patch.flipped, s);
      if (!std::ranges::binary_search(patch.removed_states, s))
        moved[s] =
            mutant.states.add({state_name(s, names), ends_words,
                               is_drawn(s) ? drawing_.states[s].details : OptionalDetails()});
    }
    for (const TransitionId t : drawing_.edges.ids()) {
      const Edge& edge = drawing_.edges[t];
      if (!std::ranges::binary_search(patch.removed, t))
        mutant.edges.add(
            {moved[edge.source], edge.label, moved[edge.target], edge.id, edge.details});
    }
    for (const AddedEdge& edge : patch.edges) {
      std::string id = id_of(edge, names);
      while (std::ranges::count(mutant.edges, id, &Edge::id) > 0) id += '\'';
      mutant.edges.add({moved[edge.source], edge.label, moved[edge.target], id, scripts_of(edge)});
    }
    mutant.initial = moved[patch.initial.value_or(drawing_.initial)];
    if (mutant.edges.empty()) {  // A file must have a transition; this one changes nothing.
      const LabelId idle = mutant.labels.intern(is_finite_ ? Labels::internal : "delta");
      mutant.edges.add({mutant.initial, idle, mutant.initial, "idle"});
    }
    return std::make_unique<Automaton>(std::move(mutant));
  }

  std::unique_ptr<Behaviour> behaviour(Budget& budget) const override {
    if (!automaton_->is_plain())
      return scripted_behaviour(*automaton_, origins_, alphabet(), budget);
    return automaton_behaviour(*automaton_, origins_, is_finite_, alphabet(), budget);
  }

  /// No test sends an input where the model cannot take it, so a mutant may.
  bool plainly_conforms(const Patch& patch) const override {
    if (is_finite_ || patch.initial || !patch.removed.empty()) return false;
    return std::ranges::all_of(patch.edges, [&](const AddedEdge& added) {
      const Message input = alphabet()[added.label].input;
      const auto may_lead_to_input = [&](TransitionId t) {
        const Meaning& meaning = alphabet()[automaton_->label(t)];
        return meaning.input == input || meaning.is_internal();
      };
      return input != nothing && is_drawn(added.source) &&
             std::ranges::none_of(automaton_->leaving(added.source), may_lead_to_input);
    });
  }

 private:
  static std::vector<ObjectType> types() {
    const Sort truth{Sort::Kind::truth};
    const Sort state{Sort::Kind::reference, state_type};
    return {
        {"State", {{"name", {Sort::Kind::text}}, {"isInitial", truth, 0}, {"isFinal", truth, 0}}},
        {"Transition",
         {{"src", state, null, true},
          {"tar", state, null, true},
          {"symbol", {Sort::Kind::reference, symbol_type}}}}};
  }

  bool is_drawn(StateId state) const { return index_of(state) < drawing_.states.size(); }
  bool was_final(StateId state) const { return is_drawn(state) && drawing_.states[state].is_final; }
  ObjectId object_of(StateId s) const { return static_cast<ObjectId>(first_state_ + index_of(s)); }

  TransitionId if_scripted(TransitionId t) const {
    if (t == no_transition) return t;
    const Details& details = *drawing_.edges[t].details;
    return details.guard.code.empty() && details.action.code.empty() ? no_transition : t;
  }
  OptionalDetails scripts_of(const AddedEdge& edge) const {
    if (edge.scripts_of == no_transition) return {};
    const Details& details = *drawing_.edges[edge.scripts_of].details;
    return OptionalDetails(
        {.part = details.part, .guard = details.guard, .action = details.action});
  }

  /// Returns false unless exactly one state is initial.
  bool add_states(const Edits& edits, const std::vector<ObjectId>& touched,
                  const Numbering<StateId>& state_of, Patch& patch) const {
    std::vector<StateId> initial;
    if (!edits.is_touched(object_of(drawing_.initial))) initial.push_back(drawing_.initial);
    for (const ObjectId id : touched) {
      const Object& object = edits[id];
      if (object.is_removed && edits.is_created(id)) continue;
      const StateId state = state_of(datum_of(id));
      if (edits.is_created(id)) patch.new_names.value.push_back(graph().text(object.values[name]));
      if (object.is_removed) patch.removed_states.push_back(state);
      if (!object.is_removed && object.values[is_initial] == 1) initial.push_back(state);
      const bool ends_words = !object.is_removed && object.values[is_final] == 1;
      if (is_finite_ && ends_words != was_final(state)) patch.flipped.push_back(state);
    }
    if (initial.size() != 1) return false;
    if (initial.front() != drawing_.initial) patch.initial = initial.front();
    return true;
  }

  /// An edge that the model has is not added, and not removed either.
  void cancel_edges(Patch& patch) const {
    sort_and_merge(patch.edges);
    std::erase_if(patch.edges, [&](const AddedEdge& added) {
      if (!is_drawn(added.source)) return false;
      const std::span<const TransitionId> leaving = automaton_->leaving(added.source);
      const auto twin = std::ranges::find_if(leaving, [&](TransitionId t) {
        const Edge& edge = drawing_.edges[t];
        return added == AddedEdge{edge.source, edge.label, edge.target, if_scripted(t)};
      });
      if (twin != leaving.end()) std::erase(patch.removed, *twin);
      return twin != leaving.end();
    });
  }

  std::string state_name(StateId state, const std::vector<std::string>& names) const {
    if (is_drawn(state)) return drawing_.states[state].id;
    return names[index_of(state) - drawing_.states.size()];
  }

  std::string id_of(const AddedEdge& edge, const std::vector<std::string>& names) const {
    std::string id = edge_id(state_name(edge.source, names), alphabet().labels()[edge.label],
                             state_name(edge.target, names));
    if (edge.scripts_of == no_transition) return id;
    return fmt::format("{} and the scripts of {}", id, automaton_->id(edge.scripts_of));
  }

  std::shared_ptr<const Automaton> automaton_;
  const AutomatonDrawing& drawing_;
  PerTransition<TransitionId> origins_;
  bool is_finite_;
  std::size_t first_state_;
  std::size_t first_edge_;
};

}  // namespace

std::unique_ptr<Subject> automaton_subject(const Suite& suite, Budget& budget) {
  return std::make_unique<AutomatonSubject>(suite.specification,
                                            ready_to_mutate(suite.specification.model, budget));
}

}  // namespace sogtest::mutation
