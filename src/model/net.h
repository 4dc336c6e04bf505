#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

#include "model/ids.h"

namespace sogtest {

using Tokens = std::int64_t;
using Marking = PerPlace<Tokens>;

/// The largest marking, weight or capacity that a model may state.
constexpr Tokens max_stated_tokens = 1'000'000'000'000'000;
constexpr Tokens no_maximum = std::numeric_limits<Tokens>::max();

class TokenOverflow : public std::overflow_error {
 public:
  TokenOverflow() : std::overflow_error("a place would hold more than 2^62 tokens") {}
};

/// All that one transition asks of one place and does to it. Every kind of arc, and the place's
/// capacity, comes down to this.
struct Effect {
  PlaceId place{};
  bool resets = false;  ///< The place is emptied before `delta` is added.
  Tokens min = 0;
  Tokens max = no_maximum;
  Tokens delta = 0;

  bool allows(Tokens tokens) const { return min <= tokens && tokens <= max; }
  Tokens after(Tokens tokens) const {
    if (tokens > Tokens{1} << 62) throw TokenOverflow();
    return resets ? delta : tokens + delta;
  }

  /// Whether some firing leaves this many tokens.
  bool may_leave(Tokens tokens) const { return resets ? tokens == delta : allows(tokens - delta); }

  bool has_maximum() const { return max != no_maximum; }
  bool is_guard() const { return min > 0 || has_maximum(); }
  /// The most that firing can add to the place; negative if it always takes.
  Tokens gain() const { return resets ? delta - min : delta; }
  bool may_raise() const { return gain() > 0; }
  bool may_lower() const { return resets || delta < 0; }
  bool may_change() const { return resets || delta != 0; }

  auto operator<=>(const Effect&) const = default;
};

/// An effect, as seen from its place.
struct Use : Effect {
  TransitionId transition{};
};

/// The behaviour of a Petri net, without its names: what the engines work on.
class Net {
 public:
  using Effects = IdLists<TransitionId, Effect>::Entries;

  /// A transition has at most one effect on a place.
  Net(Marking initial, std::size_t transition_count, const Effects& effects);

  const Marking& initial() const { return initial_; }
  IdRange<PlaceId> places() const { return initial_.ids(); }
  std::size_t place_count() const { return initial_.size(); }

  /// The transitions that are present, in rising order.
  const std::vector<TransitionId>& transitions() const { return transitions_; }
  /// One more than the largest id, present or not: the size of a table indexed by transition.
  std::size_t transition_count() const { return transition_count_; }
  /// The work of looking at the whole net once.
  std::size_t size() const { return place_count() + transition_count_ + effects_.item_count(); }

  std::span<const Effect> effects(TransitionId transition) const { return effects_[transition]; }
  std::span<const Use> uses(PlaceId place) const { return uses_[place]; }

  bool enables(const Marking& marking, TransitionId transition) const {
    return std::ranges::all_of(effects(transition),
                               [&](const Effect& e) { return e.allows(marking[e.place]); });
  }
  void fire(Marking& marking, TransitionId transition) const {
    for (const Effect& e : effects(transition)) marking[e.place] = e.after(marking[e.place]);
  }

  /// The net with only the transitions and effects that the predicates accept. No id changes.
  template <class KeepTransition, class KeepEffect>
  Net filtered(KeepTransition keep_transition, KeepEffect keep_effect) const {
    std::vector<TransitionId> kept;
    Effects kept_effects;
    for (const TransitionId t : transitions_) {
      if (!keep_transition(t)) continue;
      kept.push_back(t);
      for (const Effect& e : effects(t)) {
        if (keep_effect(e)) kept_effects.emplace_back(t, e);
      }
    }
    return {initial_, transition_count_, kept_effects, std::move(kept)};
  }

  template <class KeepTransition>
  Net filtered(KeepTransition keep_transition) const {
    return filtered(keep_transition, [](const Effect&) { return true; });
  }

  /// The net with one more transition for each list of effects, numbered after the others.
  Net extended(std::span<const std::vector<Effect>> added) const;

 private:
  Net(Marking initial, std::size_t transition_count, const Effects& effects,
      std::vector<TransitionId> present);

  Marking initial_;
  std::size_t transition_count_;
  std::vector<TransitionId> transitions_;
  IdLists<TransitionId, Effect> effects_;
  IdLists<PlaceId, Use> uses_;
};

}  // namespace sogtest
