#include "model/firing_rule.h"

namespace sogtest {
namespace {

Tokens add(Tokens total, Tokens weight) {
  return Effect{.delta = weight}.after(total);
}

/// Merges all the arcs between one transition and one place.
Effect merge(std::span<const Arc> arcs, std::optional<Tokens> capacity) {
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
  if (capacity && effect.delta > 0) {
    const Tokens room = *capacity - effect.delta;
    if (!effect.resets || room < 0) effect.max = std::min(effect.max, room);
  }
  return effect;
}

}  // namespace

std::vector<Effect> effects_of(std::vector<Arc> arcs, const PerPlace<Place>& places) {
  std::vector<Effect> effects;
  std::ranges::sort(arcs, {}, &Arc::place);
  for (auto first = arcs.begin(); first != arcs.end();) {
    const PlaceId place = first->place;
    const auto last = std::ranges::upper_bound(first, arcs.end(), place, {}, &Arc::place);
    const Effect effect = merge(
        {first, last}, index_of(place) < places.size() ? places[place].capacity : std::nullopt);
    if (effect.is_guard() || effect.may_change()) effects.push_back(effect);
    first = last;
  }
  return effects;
}

}  // namespace sogtest
