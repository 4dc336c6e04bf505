#include "plan/cone.h"

namespace sogtest {

Net cone_of_influence(const Net& net, std::span<const TransitionId> goals) {
  TransitionSet kept(net.transition_count(), goals);
  PlaceSet needs_more(net.place_count());
  PlaceSet needs_fewer(net.place_count());
  for (std::size_t next = 0; next < kept.size(); ++next) {
    for (const Effect& guard : net.effects(kept.members()[next])) {
      const bool wants_more = guard.min > 0 && needs_more.insert(guard.place);
      const bool wants_fewer = guard.has_maximum() && needs_fewer.insert(guard.place);
      if (!wants_more && !wants_fewer) continue;
      for (const Use& use : net.uses(guard.place)) {
        if ((wants_more && use.may_raise()) || (wants_fewer && use.may_lower()))
          kept.insert(use.transition);
      }
    }
  }
  return net.filtered([&](TransitionId t) { return kept.contains(t); },
                      [&](const Effect& e) {
                        return needs_more.contains(e.place) || needs_fewer.contains(e.place);
                      });
}

}  // namespace sogtest
