#pragma once

#include <optional>

#include "plan/draft.h"
#include "plan/workshop.h"

namespace sogtest {

/// Edits that keep every test of a draft firable. They all work one way: keep the start of a test,
/// do something else, and then follow the old steps as far as they still fire, searching for a way
/// to each one that is a missing target.
class Editor {
 public:
  Editor(Workshop& workshop, Draft& draft);

  struct Spot {
    std::size_t test;
    std::size_t step;
  };

  /// Removes the steps from `first` up to `last`.
  void cut(std::size_t test, std::size_t first, std::size_t last);
  /// Keeps the targets among these steps, but finds new ways between them.
  void reroute(std::size_t test, std::size_t first, std::size_t last);
  /// Gives each of two tests the other one's end.
  void cross(Spot a, Spot b);
  /// Covers the few targets that an edit lost, even by pushing others out, each where that costs
  /// least among a few likely spots. Returns whether the result is whole and within `ceiling`.
  bool repair(Cost ceiling);
  /// The same for any number of targets, without pushing others out.
  bool complete(Cost ceiling, Allowance allowance);
  void prune(std::size_t test);

  /// A few spots at which few of the transition's guards are unmet.
  std::vector<Spot> likely_spots(TransitionId transition, std::size_t count);

 private:
  using Steps = std::span<const TransitionId>;

  Steps take(std::size_t test);
  void begin(Steps start);
  void fire(TransitionId transition);
  bool go_to(TransitionId target);
  void follow(Steps steps);
  void finish(std::size_t test);
  bool insert(TransitionId target, Spot spot);
  void add_test_for(TransitionId target);
  void cover_one(bool may_displace);
  bool can_stay_within(Cost ceiling) const;

  Workshop& shop_;
  const Net& net_;
  Draft& draft_;

  // The test that is being written.
  Path path_;
  Marking marking_;
  std::size_t first_change_ = 0;
  std::size_t last_change_ = 0;
  int failed_searches_ = 0;
  Path found_;
  PerTransition<std::uint8_t> touches_guard_;
};

}  // namespace sogtest
