#include "model/petri_net.h"

#include "model/net_execution.h"

namespace sogtest {
namespace {

Tokens add(Tokens total, Tokens weight) {
  return Effect{.delta = weight}.after(total);
}

/// The firing rule: merges all the arcs between one transition and one place.
Effect merge(std::span<const Arc> arcs, const Place& place) {
  Effect effect{.place = arcs.front().place};
  Tokens taken = 0;
  Tokens given = 0;
  for (const Arc& arc : arcs) {
    switch (arc.kind) {
      case ArcKind::take:
        taken = add(taken, arc.weight);
        break;
      case ArcKind::give:
        given = add(given, arc.weight);
        break;
      case ArcKind::read:
        effect.min = std::max(effect.min, arc.weight);
        break;
      case ArcKind::inhibit:
        effect.max = std::min(effect.max, arc.weight - 1);
        break;
      case ArcKind::reset:
        effect.resets = true;
        break;
    }
  }
  effect.min = std::max(effect.min, taken);
  effect.delta = effect.resets ? given : given - taken;
  if (place.capacity && effect.delta > 0) {
    const Tokens room = *place.capacity - effect.delta;
    if (!effect.resets || room < 0) effect.max = std::min(effect.max, room);
  }
  return effect;
}

Net compile(const NetDrawing& drawing) {
  Marking initial;
  for (const Place& place : drawing.places) initial.add(place.tokens);
  Net::Effects effects;
  std::vector<Arc> arcs;
  for (const TransitionId t : drawing.transitions.ids()) {
    arcs = drawing.transitions[t].arcs;
    std::ranges::sort(arcs, {}, &Arc::place);
    for (auto first = arcs.begin(); first != arcs.end();) {
      const auto last = std::ranges::upper_bound(first, arcs.end(), first->place, {}, &Arc::place);
      const Effect effect = merge({first, last}, drawing.places[first->place]);
      if (effect.is_guard() || effect.may_change()) effects.emplace_back(t, effect);
      first = last;
    }
  }
  return {std::move(initial), drawing.transitions.size(), effects};
}

}  // namespace

PetriNet::PetriNet(NetDrawing drawing) : drawing_(std::move(drawing)), net_(compile(drawing_)) {
  for (const Transition& t : drawing_.transitions) label_of_.add(labels_.intern(t.label));
}

std::unique_ptr<Execution> PetriNet::start() const {
  return std::make_unique<NetExecution>(net_);
}

}  // namespace sogtest
