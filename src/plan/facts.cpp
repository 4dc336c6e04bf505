#include "plan/facts.h"

#include <map>

namespace sogtest {
namespace {

/// Not positive unless the effect moves the right way, and can occur while the fact is false.
Tokens tokens_towards(const Fact& fact, const Effect& effect) {
  if (!fact.is_maximum) return effect.min < fact.bound ? effect.gain() : 0;
  if (effect.max <= fact.bound || fact.bound < 0) return 0;
  return effect.resets ? max_stated_tokens : -effect.delta;
}

}  // namespace

Facts::Facts(const Net& net) {
  IdLists<PlaceId, FactId>::Entries about;
  IdLists<TransitionId, FactId>::Entries needs;
  IdLists<FactId, TransitionId>::Entries needed_by;
  IdLists<TransitionId, Help>::Entries helps;
  IdLists<FactId, Help>::Entries helpers;
  for (const PlaceId place : net.places()) {
    std::map<std::pair<bool, Tokens>, FactId> known;
    const auto need = [&](TransitionId transition, bool is_maximum, Tokens bound) {
      const auto [entry, is_new] = known.try_emplace({is_maximum, bound});
      if (is_new) entry->second = facts_.add({place, is_maximum, bound});
      needs.emplace_back(transition, entry->second);
      needed_by.emplace_back(entry->second, transition);
    };
    for (const Use& use : net.uses(place)) {
      if (use.min > 0) need(use.transition, false, use.min);
      if (use.has_maximum()) need(use.transition, true, use.max);
    }
    for (const auto& entry : known) {
      const FactId fact = entry.second;
      about.emplace_back(place, fact);
      for (const Use& use : net.uses(place)) {
        const Help help{fact, use.transition, tokens_towards(facts_[fact], use)};
        if (help.tokens <= 0) continue;
        helps.emplace_back(use.transition, help);
        helpers.emplace_back(fact, help);
      }
    }
  }
  about_ = {net.place_count(), about};
  needs_ = {net.transition_count(), needs};
  needed_by_ = {facts_.size(), needed_by};
  helps_ = {net.transition_count(), helps};
  helpers_ = {facts_.size(), helpers};
}

}  // namespace sogtest
