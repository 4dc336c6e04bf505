// Whole plans for small random nets, against exhaustive search.

#include <gtest/gtest.h>

#include "oracle/nets.h"
#include "oracle/plan_check.h"

namespace sogtest {
namespace {

using oracle::cost_of;
using oracle::StateSpace;

/// Calls `check` for each of the random nets whose state space is small.
void for_small_nets(
    std::uint64_t count,
    const std::function<void(const NetDrawing&, const StateSpace&, std::uint64_t seed)>& check) {
  for (std::uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const NetDrawing net = oracle::random_net(seed);
    if (const StateSpace space = oracle::explore(net, 200); space.is_whole) check(net, space, seed);
  }
}

void expect_settled(const NetDrawing& net, const Plan& plan, const std::set<TransitionId>& fireable,
                    std::size_t avoided = 0) {
  EXPECT_EQ(oracle::fired_by(net, plan), fireable);
  EXPECT_EQ(plan.coverage.covered, fireable.size());
  EXPECT_TRUE(plan.coverage.is_complete());
  EXPECT_EQ(plan.coverage.targets(), net.transitions.size() - avoided);
  for (const TransitionId t : fireable) {
    EXPECT_EQ(std::ranges::count(plan.coverage.dead, net.transitions[t].id, &DeadTarget::id), 0);
  }
}

TEST(RandomNets, TheSogAloneCoversExactlyWhatCanFire) {
  for_small_nets(3000, [](const NetDrawing& net, const StateSpace& space, std::uint64_t /*seed*/) {
    const Plan plan = oracle::plan_for(net, {.method = Method::sog, .effort = 0});
    expect_settled(net, plan, space.fireable);
    for (const DeadTarget& dead : plan.coverage.dead) EXPECT_EQ(dead.proof, "sog");
  });
}

TEST(RandomNets, AnyObservableSetGivesFullCoverage) {
  for_small_nets(500, [](const NetDrawing& net, const StateSpace& space, std::uint64_t seed) {
    const PlanOptions options{
        .method = Method::sog, .observe = {seed % 2 == 0 ? "t[0246]" : "t.*"}, .effort = 0};
    expect_settled(net, oracle::plan_for(net, options), space.fireable);
  });
}

TEST(RandomNets, TheOptimumLiesBetweenBoundAndCost) {
  std::size_t plans = 0;
  std::size_t optimal = 0;
  for_small_nets(3000, [&](const NetDrawing& net, const StateSpace& space, std::uint64_t seed) {
    const auto reset_cost = static_cast<Cost>(seed % 4);
    const Plan plan = oracle::plan_for(net, {.reset_cost = reset_cost, .effort = 1, .seed = seed});
    expect_settled(net, plan, space.fireable);
    const Cost optimum = oracle::optimal_cost(space, space.fireable, reset_cost);
    EXPECT_LE(plan.lower_bound, optimum);
    ++plans;
    optimal += cost_of(plan.paths, reset_cost) == optimum ? 1 : 0;
  });
  EXPECT_GE(optimal, plans * 99 / 100);
}

TEST(RandomNets, AnAvoidedTransitionNeverFires) {
  for_small_nets(500, [](const NetDrawing& net, const StateSpace& /*space*/,
                         std::uint64_t /*seed*/) {
    const StateSpace without = oracle::explore(net, 200, {TransitionId{1}});
    expect_settled(net, oracle::plan_for(net, {.avoid = {"t1"}, .effort = 0}), without.fireable, 1);
  });
}

TEST(RandomNets, OneTargetGetsNoBoundAboveItsShortestTest) {
  for_small_nets(1000, [](const NetDrawing& net, const StateSpace& space, std::uint64_t /*seed*/) {
    const Plan plan = oracle::plan_for(net, {.target = {"t0"}, .effort = 1});
    const bool can_fire = space.fireable.contains(TransitionId{0});
    EXPECT_EQ(oracle::fired_by(net, plan).contains(TransitionId{0}), can_fire);
    EXPECT_EQ(plan.coverage.dead.size(), can_fire ? 0U : 1U);
    EXPECT_LE(plan.lower_bound, can_fire ? oracle::optimal_cost(space, {TransitionId{0}}, 1) : 0);
  });
}

TEST(RandomNets, ALengthLimitLosesOnlyWhatIsTooDeep) {
  for_small_nets(1000, [](const NetDrawing& net, const StateSpace& space, std::uint64_t seed) {
    const std::size_t limit = 1 + seed % 4;
    std::set<TransitionId> within_limit;
    for (std::size_t state = 0; state < space.edges.size() && space.depth[state] < limit; ++state) {
      for (const auto& edge : space.edges[state]) within_limit.insert(edge.first);
    }
    const Plan plan = oracle::plan_for(net, {.max_length = limit, .effort = 1});
    EXPECT_EQ(oracle::fired_by(net, plan), within_limit);
    EXPECT_EQ(plan.coverage.unknown.size(), space.fireable.size() - within_limit.size());
    EXPECT_LE(plan.lower_bound, cost_of(plan.paths, 1));
    for (const Path& path : plan.paths) EXPECT_LE(path.size(), limit);
  });
}

void expect_reaches(const NetDrawing& net, const StateSpace& space, const PlanOptions& options,
                    const std::function<bool(const oracle::Counts&)>& holds) {
  const Plan plan = oracle::plan_for(net, options);
  const auto nearest = std::ranges::find_if(space.markings, holds);
  EXPECT_TRUE(plan.coverage.is_complete());
  ASSERT_EQ(plan.paths.size(), nearest == space.markings.end() ? 0U : 1U);
  ASSERT_EQ(plan.coverage.dead.size(), 1 - plan.paths.size());
  if (plan.paths.empty()) return;
  EXPECT_TRUE(holds(oracle::markings_along(net, plan.paths[0]).value().back()));
  EXPECT_LE(plan.lower_bound, 1 + static_cast<Cost>(space.depth[nearest - space.markings.begin()]));
}

TEST(RandomNets, ConditionsAndDeadlocksAreReachedOrRefuted) {
  for_small_nets(1000, [](const NetDrawing& net, const StateSpace& space, std::uint64_t seed) {
    const Method method = seed % 2 == 0 ? Method::automatic : Method::sog;
    expect_reaches(net, space, {.method = method, .reach = {"p1 >= 2 and not p0"}, .effort = 1},
                   [](const oracle::Counts& m) { return m[1] >= 2 && m[0] == 0; });
    expect_reaches(net, oracle::explore(net, 200, {TransitionId{0}}),
                   {.method = method, .avoid = {"t0"}, .reach = {"deadlock"}, .effort = 1},
                   [&](const oracle::Counts& m) {
                     for (const TransitionId t : net.transitions.ids()) {
                       if (oracle::fired(net, m, t)) return false;
                     }
                     return true;
                   });
  });
}

}  // namespace
}  // namespace sogtest
