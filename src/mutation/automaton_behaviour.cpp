#include "mutation/behaviour.h"

namespace sogtest::mutation {
namespace {

class AutomatonBehaviour final : public Behaviour {
 public:
  AutomatonBehaviour(const Automaton& automaton, const PerTransition<TransitionId>& origins,
                     bool is_finite, const Alphabet& alphabet, Budget& budget)
      : Behaviour(alphabet), drawing_(automaton.drawing()), origins_(origins), budget_(budget) {
    IdLists<StateId, Hop>::Entries entries;
    for (const TransitionId t : drawing_.edges.ids()) {
      const Edge& edge = drawing_.edges[t];
      entries.emplace_back(edge.source, Hop{alphabet[edge.label], edge.target, t});
    }
    std::ranges::stable_sort(entries, {}, [](const auto& entry) { return input_of(entry.second); });
    leaving_ = {drawing_.states.size(), entries};
    if (is_finite) final_count_ = std::ranges::count(drawing_.states, true, &State::is_final);
  }

  StateId initial(const Patch& patch) override { return patch.initial.value_or(drawing_.initial); }

  Few<Hop> hops(const Patch& patch, StateId state, Message input) override {
    budget_.spend(4);
    Few<Hop> found;
    const std::span<const Hop> drawn = leaving(state);
    for (auto hop = std::ranges::lower_bound(drawn, input, {}, input_of);
         hop != drawn.end() && input_of(*hop) == input; ++hop) {
      if (!std::ranges::binary_search(patch.removed, hop->transition))
        found.push_back({hop->meaning, hop->target, origins_[hop->transition]});
    }
    for (auto edge = std::ranges::lower_bound(patch.edges, state, {}, &AddedEdge::source);
         edge != patch.edges.end() && edge->source == state; ++edge) {
      if (alphabet()[edge->label].input == input)
        found.push_back({alphabet()[edge->label], edge->target, no_transition});
    }
    return found;
  }

  std::vector<Message> inputs(StateId state) override {
    std::vector<Message> found;
    for (const Hop& hop : leaving(state)) {
      if (input_of(hop) != nothing) found.push_back(input_of(hop));
    }
    return found;
  }

  Spot spot(StateId state, Message input) const override { return spot_at(state, input); }

  std::vector<Spot> changed_spots(const Patch& patch) const override {
    std::vector<Spot> spots;
    const auto add = [&](const auto& edge) {
      spots.push_back(spot(edge.source, alphabet()[edge.label].input));
    };
    for (const TransitionId t : patch.removed) add(drawing_.edges[t]);
    std::ranges::for_each(patch.edges, add);
    for (const StateId state : patch.flipped) spots.push_back(spot(state, nothing));
    sort_and_merge(spots);
    return spots;
  }

  bool is_plain() const override { return true; }
  bool is_added(StateId state) const override { return !is_drawn(state); }

  bool is_final(const Patch& patch, StateId state) const override {
    return is_drawn_final(state) != std::ranges::binary_search(patch.flipped, state);
  }

  bool is_finite_automaton(const Patch& patch) const override {
    std::ptrdiff_t count = final_count_;
    for (const StateId state : patch.flipped) count += is_drawn_final(state) ? -1 : 1;
    return count > 0;
  }

 private:
  static Message input_of(const Hop& hop) { return hop.meaning.input; }
  bool is_drawn(StateId state) const { return index_of(state) < drawing_.states.size(); }
  bool is_drawn_final(StateId state) const {
    return is_drawn(state) && drawing_.states[state].is_final;
  }
  std::span<const Hop> leaving(StateId state) const {
    return is_drawn(state) ? leaving_[state] : std::span<const Hop>();
  }

  const AutomatonDrawing& drawing_;
  const PerTransition<TransitionId>& origins_;
  Budget& budget_;
  IdLists<StateId, Hop> leaving_;  ///< In the order of their inputs.
  std::ptrdiff_t final_count_ = 0;
};

}  // namespace

std::unique_ptr<Behaviour> automaton_behaviour(const Automaton& automaton,
                                               const PerTransition<TransitionId>& origins,
                                               bool is_finite, const Alphabet& alphabet,
                                               Budget& budget) {
  return std::make_unique<AutomatonBehaviour>(automaton, origins, is_finite, alphabet, budget);
}

}  // namespace sogtest::mutation
