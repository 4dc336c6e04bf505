#pragma once

#include <vector>

#include "plan/problem.h"
#include "plan/prune.h"

namespace sogtest {

/// A suite that is being edited, and can go back to an earlier point. Every test fires, but
/// together they may miss targets. An empty test is no test.
class Draft {
 public:
  using Checkpoint = std::size_t;

  Draft(const Problem& problem, std::vector<Path> tests);

  const std::vector<Path>& tests() const { return tests_; }
  Cost cost() const { return cost_; }
  Tally& tally() { return tally_; }
  const TransitionSet& missing() const { return tally_.missing(); }

  /// Empties a test, so that its new steps can be counted in the tally as they are chosen.
  /// The old steps stay valid until the edit is rolled back or committed.
  std::span<const TransitionId> take(std::size_t test);
  /// Fills the test that was taken last, with steps that the tally has counted.
  void put(std::size_t test, Path path);
  /// The number of a test that is empty.
  std::size_t free_test();

  Checkpoint checkpoint() const { return history_.size(); }
  void roll_back(Checkpoint checkpoint);
  /// Forgets the way back, and the empty tests.
  void commit();

 private:
  const Problem* problem_;
  std::vector<Path> tests_;
  Tally tally_;
  Cost cost_;
  std::vector<std::pair<std::size_t, Path>> history_;
};

}  // namespace sogtest
