#include "symbolic/derivation.h"

namespace sogtest {

Derivation::Derivation(Buddy& buddy, Saturation& saturation,
                       std::span<const TransitionId> closed_under)
    : buddy_(&buddy), saturation_(&saturation) {
  for (const TransitionId transition : closed_under) {
    const auto chain = saturation.encoding().effects(transition);
    if (!chain) continue;
    std::vector<Effect> effects;
    for (const Encoding::LevelEffect& e : *chain) effects.push_back(e.effect);
    by_effects_.try_emplace(std::move(effects), transition);
  }
}

void Derivation::undo_closure(const Bdd& set, MarkingJournal& marking, Path& reversed) {
  std::tie(marking_, reversed_) = std::pair(&marking, &reversed);
  undo({set.node(), 0, Relation::Id::saturate}, {});
}

void Derivation::undo_successor(const Bdd& set, TransitionId transition, MarkingJournal& marking,
                                Path& reversed) {
  std::tie(marking_, reversed_) = std::pair(&marking, &reversed);
  undo({set.node(), 0, saturation_->relation_of(transition)}, {transition});
}

/// The first contribution to hold the marking was made from earlier ones, so going back from
/// contribution to contribution ends at one that came from the operation's own argument.
void Derivation::undo(Saturation::Operation operation, Firing firing) {
  const Level level = operation.level;
  if (operation.relation == Relation::Id::saturate &&
      level == saturation_->encoding().level_count())
    return;
  if (saturation_->includes_identity(operation) && holds_marking(level, operation.set))
    return record(firing);

  const auto [entry, is_new] = histories_.try_emplace(operation);
  if (is_new) entry->second = saturation_->history_of(operation);
  const PlaceId place = saturation_->encoding().place(level);
  for (;;) {
    buddy_->budget().spend_on(40 + entry->second.size());
    const auto step = std::ranges::find_if(entry->second, [&](const Saturation::Contribution& c) {
      return c.value == (*marking_)[place] && holds_marking(level + 1, c.rest);
    });
    if (step == entry->second.end())
      throw std::logic_error("saturation cannot account for a marking");
    marking_->set(place, step->from_value);
    const Saturation::Operation below{step->from_rest.node(), level + 1, step->edge.next};
    if (step->is_local) {
      undo(below, {.effects = {step->edge.effect}});
      continue;
    }
    if (step->edge.effect != Effect{}) firing.effects.push_back(step->edge.effect);
    return undo(below, std::move(firing));
  }
}

void Derivation::record(const Firing& firing) {
  reversed_->push_back(firing.transition ? *firing.transition : by_effects_.at(firing.effects));
  if (reversed_->size() * sizeof(TransitionId) > buddy_->budget().bytes_for_search() / 8)
    buddy_->budget().exceed_memory();
}

bool Derivation::holds_marking(Level level, Node set) const {
  const Encoding& encoding = saturation_->encoding();
  while (set != empty_node && set != full_node) {
    const int variable = buddy_->variable(set);
    while (variable >= encoding.field(level).first + encoding.field(level).width) ++level;
    const Field field = encoding.field(level);
    const Tokens bit =
        (*marking_)[encoding.place(level)] >> (field.first + field.width - 1 - variable) & 1;
    set = bit != 0 ? Buddy::high(set) : Buddy::low(set);
    buddy_->budget().spend(3);
  }
  return set == full_node;
}

}  // namespace sogtest
