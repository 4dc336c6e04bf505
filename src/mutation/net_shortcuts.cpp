#include "mutation/net_shortcuts.h"

#include <unordered_set>

namespace sogtest::mutation {
namespace {

/// Whether `mutated` is enabled wherever `original` is, and leaves as many tokens or more.
bool is_more_generous(std::span<const Effect> mutated, std::span<const Effect> original) {
  const auto holds_at = [&](const Effect& at) {
    const auto effect_in = [&](std::span<const Effect> effects) {
      const auto found = std::ranges::find(effects, at.place, &Effect::place);
      return found == effects.end() ? Effect{at.place} : *found;
    };
    const Effect now = effect_in(mutated);
    const Effect before = effect_in(original);
    return !now.has_maximum() && (before.resets || !now.resets) && now.min <= before.min &&
           (now.resets ? now.delta >= before.delta
                       : now.delta + (before.resets ? before.min : 0) >= before.delta);
  };
  return std::ranges::all_of(mutated, holds_at) && std::ranges::all_of(original, holds_at);
}

Tokens largest_number(std::span<const Effect> effects) {
  Tokens largest = 0;
  for (const Effect& e : effects)
    largest = std::max({largest, e.min, e.has_maximum() ? e.max : 0, e.delta});
  return largest;
}

}  // namespace

NetShortcuts::NetShortcuts(const PetriNet& net, const Suite& suite, const Alphabet& alphabet)
    : net_(&net), alphabet_(&alphabet), dead_(net.transition_count()) {
  std::unordered_set<std::string_view> dead;
  const PlanOptions& options = suite.options;
  if (options.criterion == Criterion::transitions && options.avoid.empty() && !options.max_length) {
    for (const DeadTarget& target : suite.coverage.dead) dead.insert(target.id);
  }
  std::unordered_set<Message> inputs{nothing};
  for (const TransitionId t : net.transitions()) {
    if (dead.contains(net.id(t))) dead_.insert(t);
    is_driven_ &= inputs.insert(alphabet[net.label(t)].input).second;
    is_monotonic_ &= std::ranges::none_of(net.net().effects(t), &Effect::has_maximum);
    has_internal_steps_ |= alphabet[net.label(t)].is_internal();
    largest_number_ = std::max(largest_number_, largest_number(net.net().effects(t)));
  }
  for (const Tokens count : net.net().initial()) largest_number_ = std::max(largest_number_, count);
}

bool NetShortcuts::is_driven_alike(const Patch& patch) const {
  return is_driven_ && std::ranges::all_of(patch.transitions, [&](const AddedTransition& added) {
           return added.replaces != no_transition && added.label == net_->label(added.replaces);
         });
}

/// For a mutant that keeps to the model's markings.
bool NetShortcuts::stays_dead(TransitionId transition, const Patch& patch) const {
  const auto added = std::ranges::find(patch.transitions, transition, &AddedTransition::replaces);
  return dead_.contains(transition) &&
         (added == patch.transitions.end() ||
          std::ranges::equal(added->effects, net_->net().effects(transition)));
}

bool NetShortcuts::plainly_conforms(const Patch& patch) const {
  if (!is_driven_alike(patch)) {
    return patch.tokens.empty() &&
           std::ranges::count(patch.transitions, no_transition, &AddedTransition::replaces) == 0 &&
           std::ranges::all_of(patch.removed, [&](TransitionId t) { return stays_dead(t, patch); });
  }
  const Marking& initial = net_->net().initial();
  bool is_generous = std::ranges::all_of(patch.tokens, [&](const Change& change) {
    return change.slot >= initial.size() || change.value > initial[PlaceId{change.slot}];
  });
  bool is_idle = patch.tokens.empty();
  for (const TransitionId t : patch.removed) {
    if (dead_.contains(t)) continue;
    const auto added = std::ranges::find(patch.transitions, t, &AddedTransition::replaces);
    is_idle = false;
    is_generous &= added != patch.transitions.end() &&
                   is_more_generous(added->effects, net_->net().effects(t));
  }
  return is_idle || (is_monotonic_ && is_generous);
}

/// Blurring could open a way out of a loop of internal steps, and so hide its silence.
std::optional<Tokens> NetShortcuts::ceiling_for(const Patch& patch) const {
  constexpr Tokens max_ceiling = 16;
  Tokens largest = largest_number_;
  bool has_internal_steps = has_internal_steps_;
  for (const Change& change : patch.tokens) largest = std::max(largest, change.value);
  for (const AddedTransition& added : patch.transitions) {
    largest = std::max(largest, largest_number(added.effects));
    has_internal_steps |= (*alphabet_)[added.label].is_internal();
  }
  if (has_internal_steps || largest >= max_ceiling) return std::nullopt;
  return largest + 2;
}

}  // namespace sogtest::mutation
