#include "plan/facts.h"

#include <map>

namespace sogtest {

Facts::Facts(const Net& net) {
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
    for (const auto& [key, fact] : known) {
      const auto [is_maximum, bound] = key;
      for (const Use& use : net.uses(place)) {
        // A helper must be able to fire while the fact is false.
        const bool can_help = is_maximum ? use.may_lower() && use.max > bound && bound >= 0
                                         : use.may_raise() && use.min < bound;
        if (!can_help) continue;
        const Tokens tokens = !is_maximum  ? use.gain()
                              : use.resets ? max_stated_tokens
                                           : -use.delta;
        helps.emplace_back(use.transition, Help{fact, use.transition, tokens});
        helpers.emplace_back(fact, helps.back().second);
      }
    }
  }
  needs_ = {net.transition_count(), needs};
  needed_by_ = {facts_.size(), needed_by};
  helps_ = {net.transition_count(), helps};
  helpers_ = {facts_.size(), helpers};
}

}  // namespace sogtest
