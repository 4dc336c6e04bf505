#include "symbolic/distance.h"

namespace sogtest {

constexpr double heaviest = 1e6;

Distance::Distance(const Net& net, const MarkingJournal& reference)
    : moved_(reference.touched().members()),
      reference_(reference.marking()),
      weight_(net.place_count(), 0.25) {
  PerTransition<std::size_t> missing(net.transition_count());
  PerTransition<double> effort(net.transition_count(), 1);
  PlaceSet reached(net.place_count());
  std::vector<TransitionId> ready;
  for (const TransitionId t : net.transitions()) {
    for (const Effect& e : net.effects(t))
      missing[t] += e.min > 0 && reference_[e.place] == 0 ? 1 : 0;
    if (missing[t] == 0) ready.push_back(t);
  }
  for (std::size_t next = 0; next < ready.size(); ++next) {
    const TransitionId t = ready[next];
    const auto fills = [&](const Effect& e) { return e.may_raise() && reference_[e.place] == 0; };
    const auto outputs = static_cast<double>(std::ranges::count_if(net.effects(t), fills));
    for (const Effect& e : net.effects(t)) {
      if (!fills(e) || !reached.insert(e.place)) continue;
      weight_[e.place] = std::min(effort[t] / outputs, heaviest);
      for (const Use& use : net.uses(e.place)) {
        if (use.min == 0) continue;
        effort[use.transition] += weight_[e.place];
        if (--missing[use.transition] == 0) ready.push_back(use.transition);
      }
    }
  }
}

double Distance::operator()(const MarkingJournal& marking) const {
  double sum = 0;
  for_each_difference(marking, [&](PlaceId place) { sum += (*this)(place, marking[place]); });
  return sum;
}

}  // namespace sogtest
