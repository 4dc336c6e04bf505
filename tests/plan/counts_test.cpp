#include "plan/counts.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "oracle/nets.h"
#include "oracle/plan_check.h"

namespace sogtest {
namespace {

constexpr std::size_t trail_length = 60;

/// One transition for each step of a random walk, so that one test can fire each of them once.
NetDrawing random_trail(Random& random) {
  std::string text = "start: p0\n";
  for (std::size_t step = 0, place = 0; step < trail_length; ++step) {
    const std::size_t from = std::exchange(place, random.below(25));
    text += fmt::format("t{}: p{} -> p{}\n", step, from, place);
  }
  return oracle::net_of(text);
}

TEST(Counts, OfAnEulerTrailFireWithoutStrandingALoop) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const PetriNet model(random_trail(random));
    const Problem problem{model, model.net(), model.net().transitions()};
    Ledger ledger(problem);
    Budget budget;
    Workshop workshop(problem, ledger, budget, random);
    const FiringCounts once_each{PerTransition<std::int64_t>(trail_length, 1)};
    Walk walk = walk_for_counts(workshop, once_each, CountOrder::loops_first);
    while (const auto next = walk.owed_and_enabled()) walk.fire(*next);
    EXPECT_EQ(walk.path().size(), trail_length) << seed;
  }
}

/// Two copies of this, side by side between a fork and a join, with a way back after the join.
std::string nested_loops(const std::string& name, int depth) {
  if (depth == 0) return fmt::format("work{0}: in{0} -> out{0}\n", name);
  return fmt::format(
             "enter{0}: in{0} -> top{0}\n fork{0}: top{0} -> in{0}a in{0}b\n"
             "join{0}: out{0}a out{0}b -> end{0}\n back{0}: end{0} -> top{0}\n"
             "leave{0}: end{0} -> out{0}\n",
             name) +
         nested_loops(name + "a", depth - 1) + nested_loops(name + "b", depth - 1);
}

TEST(Counts, LeadThroughLoopsNestedInForks) {
  // The outermost loop may end on its way back. Each other one is entered once for each round of
  // the loop around it, and makes one round more than that.
  constexpr int depth = 7;
  Cost best = 4;
  for (Cost level = 1; level < depth; ++level) best += (Cost{1} << level) * (4 * level + 3);
  best += (Cost{1} << depth) * depth;

  const NetDrawing net = oracle::net_of("start: in\n" + nested_loops("", depth));
  const Plan plan = oracle::plan_for(net, {.exclude = {"leave"}});
  EXPECT_EQ(plan.coverage.covered, net.transitions.size() - 1);
  EXPECT_EQ(oracle::cost_of(plan.paths, 0), best);
}

}  // namespace
}  // namespace sogtest
