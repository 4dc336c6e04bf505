#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "model/marking_store.h"
#include "plan/relaxation.h"
#include "plan/stubborn_set.h"
#include "support/random.h"

namespace sogtest {

/// Directed search for a path that fires one transition. It is best-first on the length of the
/// relaxed plan, and dives by firing as much of that plan as will fire (Vidal, 2004), so a long
/// path usually costs a few evaluations. It works on any net, bounded or not.
class Search {
 public:
  struct Bounds {
    Work work;
    /// The most steps before the goal.
    std::size_t length = std::numeric_limits<std::size_t>::max();
    /// Breadth-first and without dives: slow, but the path is a shortest one.
    bool shortest = false;
  };

  enum class Result : std::uint8_t {
    found,
    impossible,  ///< No path exists, of any length.
    gave_up,
  };

  Search(const Net& net, Budget& budget, Random& random);

  /// On success, appends the steps and the goal itself to `path`.
  Result find(const Marking& from, TransitionId goal, Bounds bounds, Path& path);

  /// After a search for the shortest path: no path has fewer steps before the goal.
  std::size_t least_length() const { return least_length_; }

  Relaxation& relaxation() { return relaxation_; }

 private:
  /// How a stored marking was reached: from its parent, by a slice of `steps_`.
  struct Arrival {
    StateId parent;
    std::uint32_t first_step;
    std::uint32_t length;  ///< From the start of the search.
  };

  struct Candidate {
    std::uint64_t priority;
    StateId parent;
    TransitionId transition;
    bool operator>(const Candidate& other) const {
      return std::tie(priority, other.parent, transition) >
             std::tie(other.priority, parent, other.transition);
    }
  };

  bool arrive(StateId parent, std::size_t first_step);
  bool expand_and_dive();
  void push_successors(StateId state, std::uint64_t estimate);
  void fire_plan(const std::vector<Relaxation::PlanStep>& plan);
  bool is_harmless(TransitionId transition) const;
  void count_needs(TransitionId transition, int change);
  void fire(TransitionId transition);
  Candidate take_candidate();
  bool is_out_of_memory() const;

  const Net* net_;
  Budget* budget_;
  Random* random_;
  Relaxation relaxation_;
  StubbornSet stubborn_;

  TransitionId goal_{};
  Bounds bounds_{};
  Allowance allowance_;
  bool was_cut_ = false;
  std::size_t least_length_ = 0;
  MarkingJournal journal_;
  MarkingStore store_;
  IdVector<StateId, Arrival> arrivals_;
  Path steps_;
  std::vector<Candidate> open_;
  /// The markings of this dive, with their estimates. Their successors matter only if it fails.
  std::vector<std::pair<StateId, std::uint64_t>> unexpanded_;
  std::vector<Relaxation::PlanStep> remaining_;
  PerPlace<int> needed_by_plan_;
};

}  // namespace sogtest
