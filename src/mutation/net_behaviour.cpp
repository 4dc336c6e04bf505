#include <unordered_map>

#include "model/marking_store.h"
#include "mutation/behaviour.h"
#include "mutation/operator.h"

namespace sogtest::mutation {
namespace {

/// With room for the places that an operator may add.
Marking widened(Marking marking) {
  marking.resize(marking.size() + Operator::max_instructions);
  return marking;
}

class NetBehaviour final : public Behaviour {
 public:
  NetBehaviour(const PetriNet& net, Tokens ceiling, const Alphabet& alphabet, Budget& budget)
      : Behaviour(alphabet),
        net_(net),
        ceiling_(ceiling),
        budget_(budget),
        journal_(widened(net.net().initial())) {
    for (const TransitionId t : net.transitions()) taking_[meaning(t).input].push_back(t);
    store_.insert(journal_);
  }

  StateId initial(const Patch& patch) override {
    journal_.restore(patch.tokens);
    return loaded_ = store_.insert(journal_).first;
  }

  Few<Hop> hops(const Patch& patch, StateId state, Message input) override {
    const bool is_model =
        patch.removed.empty() && patch.transitions.empty() && patch.tokens.empty();
    const Tokens ceiling = is_model ? no_maximum : ceiling_;
    Few<Hop> found;
    const auto try_firing = [&](std::span<const Effect> effects, LabelId label, TransitionId t) {
      load(state);
      if (!allows(effects)) return;
      loaded_ = outside;  // In case it throws.
      fire(effects, ceiling, {alphabet()[label], state, t}, found);
      loaded_ = state;
    };
    for (const TransitionId t : taking_[input]) {
      if (!std::ranges::binary_search(patch.removed, t))
        try_firing(net_.net().effects(t), net_.label(t), t);
    }
    for (const AddedTransition& added : patch.transitions) {
      if (alphabet()[added.label].input == input)
        try_firing(added.effects, added.label, no_transition);
    }
    return found;
  }

  std::vector<Message> inputs(StateId state) override {
    load(state);
    std::vector<Message> found;
    for (const TransitionId t : net_.transitions()) {
      if (meaning(t).input != nothing && allows(net_.net().effects(t)))
        found.push_back(meaning(t).input);
    }
    return found;
  }

  /// A change to a transition shows in every marking.
  Spot spot(StateId /*state*/, Message input) const override { return static_cast<Spot>(input); }

  std::vector<Spot> changed_spots(const Patch& patch) const override {
    std::vector<Spot> spots;
    for (const TransitionId t : patch.removed) spots.push_back(spot({}, meaning(t).input));
    for (const AddedTransition& added : patch.transitions)
      spots.push_back(spot({}, alphabet()[added.label].input));
    sort_and_merge(spots);
    return spots;
  }

  std::size_t bytes() const override { return store_.bytes(); }

 private:
  const Meaning& meaning(TransitionId t) const { return alphabet()[net_.label(t)]; }

  void load(StateId state) {
    if (std::exchange(loaded_, state) == state) return;
    budget_.spend_on(store_[state].size());
    journal_.restore(store_[state]);
  }

  bool allows(std::span<const Effect> effects) {
    budget_.spend(1);
    return std::ranges::all_of(effects,
                               [&](const Effect& e) { return e.allows(journal_[e.place]); });
  }

  /// Adds the hop for each marking that the effects may lead to, and leaves the journal as it was.
  void fire(std::span<const Effect> effects, Tokens ceiling, Hop hop, Few<Hop>& found) {
    Few<Tokens> before;
    for (const Effect& e : effects) {
      before.push_back(journal_[e.place]);
      journal_.set(e.place, std::min(e.after(before.back()), ceiling));
    }
    // What is taken from the ceiling leaves any number from the difference up to the ceiling.
    const auto count_up = [&] {
      for (std::size_t i = 0; i < effects.size(); ++i) {
        const Effect& e = effects[i];
        if (before[i] != ceiling || e.resets || e.delta >= 0) continue;
        const bool is_top = journal_[e.place] == ceiling;
        journal_.set(e.place, is_top ? e.after(ceiling) : journal_[e.place] + 1);
        if (!is_top) return true;
      }
      return false;
    };
    do {
      budget_.spend_on(20 + journal_.touched().size());
      hop.target = store_.insert(journal_).first;
      found.push_back(hop);
      if (4 * bytes() > budget_.memory_limit()) budget_.exceed_memory();
    } while (count_up());
    for (std::size_t i = 0; i < effects.size(); ++i) journal_.set(effects[i].place, before[i]);
  }

  const PetriNet& net_;
  Tokens ceiling_;
  Budget& budget_;
  std::unordered_map<Message, std::vector<TransitionId>> taking_;
  MarkingJournal journal_;
  MarkingStore store_;
  StateId loaded_{};  ///< What the journal holds.
};

}  // namespace

std::unique_ptr<Behaviour> net_behaviour(const PetriNet& net, Tokens ceiling,
                                         const Alphabet& alphabet, Budget& budget) {
  return std::make_unique<NetBehaviour>(net, ceiling, alphabet, budget);
}

}  // namespace sogtest::mutation
