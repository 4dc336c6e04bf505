#include "mutation/behaviour.h"
#include "mutation/set_store.h"

namespace sogtest::mutation {
namespace {

/// A state is a drawn or an added one, with the values of the variables.
class ScriptedBehaviour final : public Behaviour {
 public:
  ScriptedBehaviour(const Automaton& automaton, const PerTransition<TransitionId>& origins,
                    const Alphabet& alphabet, Budget& budget)
      : Behaviour(alphabet), automaton_(automaton), origins_(origins), budget_(budget) {}

  StateId initial(const Patch& patch) override {
    const AutomatonDrawing& drawing = automaton_.drawing();
    if (!patch.initial) return state_of(drawing.initial, automaton_.initial_values());
    Values values(drawing.variables.size(), unset);
    for (const Details& setup : drawing.setup) setup.action.run(values);
    enter(*patch.initial, values);
    return state_of(*patch.initial, values);
  }

  Few<Hop> hops(const Patch& patch, StateId state, Message input) override {
    const StateId here = location(state);
    budget_.spend_on(4 + leaving(here).size());
    Few<Hop> found;
    const auto try_taking = [&](const AddedEdge& edge, TransitionId origin) {
      if (alphabet()[edge.label].input != input) return;
      if (const auto target = after(state, edge))
        found.push_back({alphabet()[edge.label], *target, origin});
    };
    for (const TransitionId t : leaving(here)) {
      if (!std::ranges::binary_search(patch.removed, t)) try_taking(drawn(t), origins_[t]);
    }
    for (const AddedEdge& edge : patch.edges) {
      if (hub(edge.source) == hub(here)) try_taking(edge, no_transition);
    }
    return found;
  }

  std::vector<Message> inputs(StateId state) override {
    std::vector<Message> found;
    for (const TransitionId t : leaving(location(state))) {
      const Message input = alphabet()[automaton_.label(t)].input;
      if (input != nothing && after(state, drawn(t))) found.push_back(input);
    }
    return found;
  }

  Spot spot(StateId state, Message input) const override {
    return spot_at(hub(location(state)), input);
  }

  std::vector<Spot> changed_spots(const Patch& patch) const override {
    std::vector<Spot> spots;
    const auto add = [&](const AddedEdge& edge) {
      spots.push_back(spot_at(hub(edge.source), alphabet()[edge.label].input));
    };
    for (const TransitionId t : patch.removed) add(drawn(t));
    std::ranges::for_each(patch.edges, add);
    sort_and_merge(spots);
    return spots;
  }

  bool is_added(StateId state) const override { return !is_drawn(location(state)); }
  std::size_t bytes() const override { return states_.bytes(); }

 private:
  bool is_drawn(StateId s) const { return index_of(s) < automaton_.drawing().states.size(); }
  StateId hub(StateId s) const { return is_drawn(s) ? automaton_.hub(s) : s; }
  std::span<const TransitionId> leaving(StateId s) const {
    return is_drawn(s) ? automaton_.leaving(s) : std::span<const TransitionId>();
  }
  AddedEdge drawn(TransitionId t) const {
    const Edge& edge = automaton_.edge(t);
    return {edge.source, edge.label, edge.target, t};
  }

  StateId location(StateId state) const { return static_cast<StateId>(states_[state].back()); }
  StateId state_of(StateId location, const Values& values) {
    Few<Value> slots(values.begin(), values.end());
    slots.push_back(static_cast<Value>(location));
    if (4 * bytes() > budget_.memory_limit()) budget_.exceed_memory();
    return states_.insert(std::move(slots));
  }

  bool enter(StateId s, Values& values) const {
    return !is_drawn(s) || automaton_.state(s).details->action.run(values);
  }

  /// Runs the scripts as `Automaton::run_scripts` does.
  std::optional<StateId> after(StateId state, const AddedEdge& edge) {
    Values values(states_[state].begin(), states_[state].end() - 1);
    budget_.spend_on(20 + values.size());
    if (edge.source != location(state) && !enter(edge.source, values)) return std::nullopt;
    if (edge.scripts_of != no_transition) {
      const Details& details = *automaton_.edge(edge.scripts_of).details;
      if (!details.guard.run(values) || !details.action.run(values)) return std::nullopt;
    }
    if (!enter(edge.target, values)) return std::nullopt;
    return state_of(edge.target, values);
  }

  const Automaton& automaton_;
  const PerTransition<TransitionId>& origins_;
  Budget& budget_;
  SetStore<StateId, Value> states_;  ///< The values, and then the location.
};

}  // namespace

std::unique_ptr<Behaviour> scripted_behaviour(const Automaton& automaton,
                                              const PerTransition<TransitionId>& origins,
                                              const Alphabet& alphabet, Budget& budget) {
  return std::make_unique<ScriptedBehaviour>(automaton, origins, alphabet, budget);
}

}  // namespace sogtest::mutation
