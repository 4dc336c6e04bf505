#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "model/model.h"
#include "suite/specification.h"
#include "support/budget.h"

namespace sogtest {

/// A way from some state back to a test's path.
struct Detour {
  Path steps;
  /// Before each step and after the last: how many steps of the test's path are behind.
  std::vector<std::size_t> progress;

  std::size_t joins_at() const { return progress.back(); }
};

/// Finds detours that leave out none of the test's inputs: only the system's own choices may take
/// the place of planned steps.
class DetourFinder {
 public:
  /// All three must outlive this. No detour fires an avoided transition.
  DetourFinder(const Wire& wire, const Path& path, const TransitionSet& avoided)
      : wire_(&wire), path_(&path), avoided_(&avoided) {}

  /// The path is in this state after that many steps, and no detour will start earlier.
  void rebase(std::size_t position, Snapshot state);

  /// A short way from a state that has done what the path does before `position`. What the search
  /// costs is taken from `credit`.
  std::optional<Detour> find(Execution& run, const Snapshot& start, std::size_t position,
                             Work& credit);

 private:
  const Snapshot& state_at(Execution& run, std::size_t position);
  std::optional<Detour> reorder(Execution& run, Snapshot state, std::size_t position, Work& credit);
  std::optional<Detour> search(Execution& run, const Snapshot& start, std::size_t position,
                               Work& credit);

  const Wire* wire_;
  const Path* path_;
  const TransitionSet* avoided_;
  std::size_t base_ = 0;
  std::deque<Snapshot> states_;  ///< Of the path, from `base_` on.
};

}  // namespace sogtest
