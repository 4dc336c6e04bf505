#include "sog/observable_set.h"

namespace sogtest {

std::vector<TransitionId> structural_observable_set(const Net& net) {
  TransitionSet implied(net.transition_count());
  for (const PlaceId place : net.places()) {
    const std::span<const Use> uses = net.uses(place);
    if (net.initial()[place] > 0 || std::ranges::count_if(uses, &Effect::may_raise) != 1) continue;
    const TransitionId producer = std::ranges::find_if(uses, &Effect::may_raise)->transition;
    const auto needs_token = [&](const Use& use) {
      return use.min > 0 && use.transition != producer;
    };
    if (std::ranges::any_of(uses, needs_token)) implied.insert(producer);
  }
  std::vector<TransitionId> observable = net.transitions();
  std::erase_if(observable, [&](TransitionId t) { return implied.contains(t); });
  return observable;
}

}  // namespace sogtest
