#pragma once

#include <cstdint>
#include <vector>

#include "model/net.h"
#include "support/budget.h"

namespace sogtest {

/// How often a suite fires each transition, and which targets it therefore misses.
class Tally {
 public:
  Tally(std::size_t transition_count, std::span<const TransitionId> targets)
      : targets_(transition_count, targets), missing_(targets_), firings_(transition_count) {}

  void add(TransitionId transition) {
    if (firings_[transition]++ == 0) missing_.erase(transition);
  }
  void remove(TransitionId transition) {
    if (--firings_[transition] == 0 && targets_.contains(transition)) missing_.insert(transition);
  }
  void add(std::span<const TransitionId> path) {
    for (const TransitionId transition : path) add(transition);
  }
  void remove(std::span<const TransitionId> path) {
    for (const TransitionId transition : path) remove(transition);
  }

  const TransitionSet& missing() const { return missing_; }
  /// Whether one of the transition's firings could go without uncovering a target.
  bool is_spare(TransitionId transition) const {
    return firings_[transition] > 1 || !targets_.contains(transition);
  }

 private:
  TransitionSet targets_;
  TransitionSet missing_;
  PerTransition<std::uint32_t> firings_;
};

/// Deletes steps that nothing needs. The path must be counted in the tally, which is kept current.
class Pruner {
 public:
  Pruner(const Net& net, Budget& budget);

  /// Deletes each spare step that no later step depends on, in one pass from the end.
  void drop_idle_steps(Path& path, Tally& tally);

  /// Also deletes detours that start from `first` up to `last`: a spare step goes, with all the
  /// later steps that can then no longer fire, provided that those are spare too.
  void drop_detours(Path& path, Tally& tally, std::size_t first = 0, std::size_t last = SIZE_MAX);

  /// Deletes all that the path's last step does not need.
  void keep_only_for_last(Path& path);

 private:
  /// How many tokens a place could lose or gain here without blocking a later step.
  struct Leeway {
    Tokens down = no_maximum / 2;
    Tokens up = no_maximum / 2;
  };

  void record_tokens(const Path& path);
  bool try_dropping(const Path& path, std::size_t first, Tally& tally);
  void skip(const Path& path, std::size_t step);
  void shift(PlaceId place, Tokens difference);
  void erase_dropped(Path& path) const;

  const Net* net_;
  Budget* budget_;
  Marking marking_;
  std::vector<Tokens> tokens_;            ///< What each effect of each step finds in its place.
  std::vector<std::size_t> first_token_;  ///< For each step.
  std::vector<std::uint8_t> is_dropped_;
  PerPlace<Leeway> leeway_;

  // One attempt at a detour.
  Marking difference_;
  PlaceSet differing_;
  std::vector<std::size_t> skipped_;
  std::vector<std::pair<std::size_t, Tokens>> corrections_;
};

}  // namespace sogtest
