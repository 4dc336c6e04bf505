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
  NetBehaviour(const PetriNet& net, const Alphabet& alphabet, Budget& budget)
      : net_(net), alphabet_(alphabet), budget_(budget), journal_(widened(net.net().initial())) {
    for (const TransitionId t : net.transitions()) taking_[meaning(t).input].push_back(t);
    store_.insert(journal_);
  }

  StateId initial(const Patch& patch) override {
    journal_.restore(patch.tokens);
    return loaded_ = store_.insert(journal_).first;
  }

  Few<Hop> hops(const Patch& patch, StateId state, Message input) override {
    Few<Hop> found;
    const auto try_firing = [&](std::span<const Effect> effects, LabelId label, TransitionId t) {
      load(state);
      if (allows(effects)) found.push_back({alphabet_[label], marking_after(effects), t});
    };
    for (const TransitionId t : taking_[input]) {
      if (!std::ranges::binary_search(patch.removed, t))
        try_firing(net_.net().effects(t), net_.label(t), t);
    }
    for (const AddedTransition& added : patch.transitions) {
      if (alphabet_[added.label].input == input)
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
      spots.push_back(spot({}, alphabet_[added.label].input));
    sort_and_merge(spots);
    return spots;
  }

  std::size_t bytes() const override { return store_.bytes(); }

 private:
  const Meaning& meaning(TransitionId t) const { return alphabet_[net_.label(t)]; }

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

  /// Leaves the journal as it was.
  StateId marking_after(std::span<const Effect> effects) {
    const StateId state = std::exchange(loaded_, outside);  // In case a place overflows.
    Few<Tokens> before;
    for (const Effect& e : effects) {
      before.push_back(journal_[e.place]);
      journal_.set(e.place, e.after(before.back()));
    }
    budget_.spend_on(20 + journal_.touched().size());
    const auto [target, is_new] = store_.insert(journal_);
    if (is_new && 4 * bytes() > budget_.memory_limit()) budget_.exceed_memory();
    for (std::size_t i = 0; i < effects.size(); ++i) journal_.set(effects[i].place, before[i]);
    loaded_ = state;
    return target;
  }

  const PetriNet& net_;
  const Alphabet& alphabet_;
  Budget& budget_;
  std::unordered_map<Message, std::vector<TransitionId>> taking_;
  MarkingJournal journal_;
  MarkingStore store_;
  StateId loaded_{};  ///< What the journal holds.
};

}  // namespace

std::unique_ptr<Behaviour> net_behaviour(const PetriNet& net, const Alphabet& alphabet,
                                         Budget& budget) {
  return std::make_unique<NetBehaviour>(net, alphabet, budget);
}

}  // namespace sogtest::mutation
