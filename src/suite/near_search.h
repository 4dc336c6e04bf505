#pragma once

#include <functional>
#include <memory>

#include "model/model.h"

namespace sogtest {

/// Breadth-first searches for ways that are worth only a few steps. Each gives up early, and
/// together they have a bound, so the caller must have a dearer way to fall back on.
class NearSearch {
 public:
  using IsGoal = std::function<bool(TransitionId last, const Snapshot& reached)>;

  /// The model must outlive this. Snapshots are anchored at its initial state.
  explicit NearSearch(const Model& model)
      : run_(model.start()), allowed_(model.transition_count()) {}

  /// Routes take only the transitions that have been allowed.
  void allow(std::span<const TransitionId> transitions);

  Snapshot after(const Snapshot& start, std::span<const TransitionId> steps);
  /// A shortest one; empty if it finds none.
  Path route(const Snapshot& start, std::size_t max_length, const IsGoal& is_goal);

 private:
  std::vector<TransitionId> choices_in(const Snapshot& state);

  std::unique_ptr<Execution> run_;
  TransitionSet allowed_;
  std::size_t work_ = 0;
};

}  // namespace sogtest
