#include "model/net.h"

namespace sogtest {

Net::Net(Marking initial, std::size_t transition_count, const Effects& effects)
    : Net(std::move(initial), transition_count, effects, {}) {
  for (const TransitionId t : IdRange<TransitionId>(transition_count)) transitions_.push_back(t);
}

Net::Net(Marking initial, std::size_t transition_count, const Effects& effects,
         std::vector<TransitionId> present)
    : initial_(std::move(initial)),
      transition_count_(transition_count),
      transitions_(std::move(present)),
      effects_(transition_count, effects) {
  IdLists<PlaceId, Use>::Entries uses;
  uses.reserve(effects.size());
  for (const auto& [transition, effect] : effects) {
    uses.emplace_back(effect.place, Use{effect, transition});
  }
  uses_ = {place_count(), uses};
}

Net Net::extended(std::span<const std::vector<Effect>> added) const {
  Effects all;
  for (const TransitionId t : transitions_) {
    for (const Effect& e : effects(t)) all.emplace_back(t, e);
  }
  std::vector<TransitionId> present = transitions_;
  for (std::size_t i = 0; i < added.size(); ++i) {
    present.push_back(static_cast<TransitionId>(transition_count_ + i));
    for (const Effect& e : added[i]) all.emplace_back(present.back(), e);
  }
  return {initial_, transition_count_ + added.size(), all, std::move(present)};
}

}  // namespace sogtest
