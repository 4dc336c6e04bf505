#include <set>

#include <fmt/format.h>

#include "graph/unfold.h"
#include "mutation/shipped.h"
#include "mutation/subject.h"
#include "support/errors.h"

namespace sogtest::mutation {
namespace {

constexpr TypeId state_type{3};
constexpr TypeId transition_type{4};
enum StateFeature : std::uint8_t { name, is_initial, is_final };
enum TransitionFeature : std::uint8_t { src, tar, symbol };

class AutomatonSubject final : public Subject {
 public:
  AutomatonSubject(const Specification& specification, std::shared_ptr<const Automaton> plain,
                   PerTransition<TransitionId> origins)
      : Subject(specification, types()),
        automaton_(std::move(plain)),
        drawing_(automaton_->drawing()),
        origins_(std::move(origins)),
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
    std::vector<ObjectId> created = states;
    std::erase_if(created, [&](ObjectId s) { return !edits.is_created(s) || edits[s].is_removed; });
    if (!add_states(edits, states, created, patch)) return std::nullopt;

    std::erase_if(states, [&](ObjectId s) { return !edits[s].is_removed; });
    std::vector<ObjectId> edges = edits.touched(transition_type);
    add_referrers(transition_type, src, states, edges);
    add_referrers(transition_type, tar, states, edges);
    add_referrers(transition_type, symbol, touched_symbols(edits), edges);
    sort_and_merge(edges);
    for (const ObjectId id : edges) {
      if (!edits.is_created(id))
        patch.removed.push_back(static_cast<TransitionId>(index_of(id) - first_edge_));
      const Datum source = edits.read(id, src);
      const Datum target = edits.read(id, tar);
      if (edits[id].is_removed || source == null || target == null) continue;
      const auto label = label_of(edits, id, symbol);
      if (!label) return std::nullopt;
      patch.edges.push_back({state_of(source, created), *label, state_of(target, created)});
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
    AutomatonDrawing mutant{.labels = alphabet().labels()};
    PerState<StateId> moved(drawing_.states.size() + names.size());
    for (const StateId s : moved.ids()) {
      const bool ends_words = was_final(s) != std::ranges::binary_search(patch.flipped, s);
      if (!std::ranges::binary_search(patch.removed_states, s))
        moved[s] = mutant.states.add({state_name(s, names), ends_words});
    }
    for (const TransitionId t : drawing_.edges.ids()) {
      const Edge& edge = drawing_.edges[t];
      if (!std::ranges::binary_search(patch.removed, t))
        mutant.edges.add({moved[edge.source], edge.label, moved[edge.target], edge.id});
    }
    for (const AddedEdge& edge : patch.edges)
      mutant.edges.add({moved[edge.source], edge.label, moved[edge.target], id_of(edge, names)});
    mutant.initial = moved[patch.initial.value_or(drawing_.initial)];
    if (mutant.edges.empty()) {  // A file must have a transition; this one changes nothing.
      const LabelId idle = mutant.labels.intern(is_finite_ ? Labels::internal : "delta");
      mutant.edges.add({mutant.initial, idle, mutant.initial, "idle"});
    }
    return std::make_unique<Automaton>(std::move(mutant));
  }

  std::unique_ptr<Behaviour> behaviour(Budget& budget) const override {
    return automaton_behaviour(*automaton_, origins_, is_finite_, alphabet(), budget);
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

  StateId state_of(Datum object, const std::vector<ObjectId>& created) const {
    if (index_of(object) < first_edge_) return static_cast<StateId>(object - first_state_);
    const auto rank = std::ranges::find(created, static_cast<ObjectId>(object)) - created.begin();
    return static_cast<StateId>(drawing_.states.size() + rank);
  }

  /// Returns false unless exactly one state is initial.
  bool add_states(const Edits& edits, const std::vector<ObjectId>& touched,
                  const std::vector<ObjectId>& created, Patch& patch) const {
    std::vector<StateId> initial;
    if (!edits.is_touched(object_of(drawing_.initial))) initial.push_back(drawing_.initial);
    for (const ObjectId id : touched) {
      const Object& object = edits[id];
      if (object.is_removed && edits.is_created(id)) continue;
      const StateId state = state_of(datum_of(id), created);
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
        return drawing_.edges[t].label == added.label && drawing_.edges[t].target == added.target;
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
    return edge_id(state_name(edge.source, names), alphabet().labels()[edge.label],
                   state_name(edge.target, names));
  }

  std::shared_ptr<const Automaton> automaton_;
  const AutomatonDrawing& drawing_;
  PerTransition<TransitionId> origins_;
  bool is_finite_;
  std::size_t first_state_;
  std::size_t first_edge_;
};

/// Its states are named by their variables. It has no final state, as it is no finite automaton.
AutomatonDrawing unfolded(const Model& model, Budget& budget,
                          PerTransition<TransitionId>& origins) {
  constexpr std::size_t max_states = 100'000;
  const Unfolding unfolding = unfold(model, budget, max_states);
  const Graph& graph = unfolding.graph;
  if (!graph.is_whole()) {
    throw InputError(fmt::format(
        "an automaton with variables is mutated unfolded, but this one has over {} states",
        std::min(graph.node_count(), max_states)));
  }
  AutomatonDrawing drawing{.labels = model.labels()};
  for (const NodeId node : graph.nodes()) drawing.states.add({unfolding.name(node)});
  for (const NodeId node : graph.nodes()) {
    std::set<std::pair<LabelId, StateId>> seen;
    for (const ArcId arc : graph.leaving(node)) {
      const LabelId label = model.label(graph[arc].transition);
      const auto source = static_cast<StateId>(node);
      const auto target = static_cast<StateId>(graph[arc].target);
      if (!seen.emplace(label, target).second) continue;
      origins.add(graph[arc].transition);
      drawing.edges.add(
          {source, label, target,
           edge_id(drawing.states[source].id, drawing.labels[label], drawing.states[target].id)});
    }
  }
  return drawing;
}

}  // namespace

std::unique_ptr<Subject> automaton_subject(const Suite& suite, Budget& budget) {
  auto automaton = std::dynamic_pointer_cast<const Automaton>(suite.specification.model);
  PerTransition<TransitionId> origins;
  if (automaton->is_plain()) {
    for (const TransitionId t : automaton->transitions()) origins.add(t);
  } else {
    automaton = std::make_shared<Automaton>(unfolded(*automaton, budget, origins));
  }
  return std::make_unique<AutomatonSubject>(suite.specification, std::move(automaton),
                                            std::move(origins));
}

}  // namespace sogtest::mutation
