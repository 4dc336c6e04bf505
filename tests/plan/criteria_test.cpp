#include <fmt/core.h>
#include <gtest/gtest.h>

#include "model/state_machine_net.h"
#include "oracle/automata.h"
#include "oracle/brute_force.h"
#include "oracle/nets.h"
#include "oracle/plan_check.h"
#include "oracle/targets.h"
#include "plan/net_targets.h"

namespace sogtest {
namespace {

using oracle::cost_of;
using oracle::met_by;
using oracle::pairs_along;
using oracle::places_along;
using oracle::plan_for;
using oracle::random_automaton;
using oracle::Targets;

/// Checks that the suite meets what it claims, and all that a path of `depth` steps can.
template <class MetBy>
void expect_true_coverage(const NetDrawing& net, const Plan& plan, std::size_t depth, MetBy met) {
  Targets covered;
  for (const Path& test : plan.paths) covered.merge(met(test));
  EXPECT_EQ(plan.coverage.covered, covered.size());
  EXPECT_LE(plan.lower_bound, cost_of(plan.paths, 1));
  EXPECT_TRUE(std::ranges::includes(covered, oracle::met_within(net, depth, met)));
  for (const DeadTarget& dead : plan.coverage.dead) EXPECT_FALSE(covered.contains(dead.id));
}

TEST(Tour, CostsExactlyTheOptimum) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const auto automaton = random_automaton(seed);
    const oracle::StateSpace space = oracle::explore(state_machine_net(*automaton), 100);
    const auto reset_cost = static_cast<Cost>(seed % 4);
    const Plan plan = plan_for(automaton, {.reset_cost = reset_cost});
    EXPECT_EQ(cost_of(plan.paths, reset_cost),
              oracle::optimal_cost(space, space.fireable, reset_cost))
        << seed;
    EXPECT_EQ(plan.lower_bound, cost_of(plan.paths, reset_cost)) << seed;
    EXPECT_EQ(plan.coverage.dead.size(), automaton->transition_count() - space.fireable.size())
        << seed;
  }
}

TEST(Tour, OfSomeTargetsHasATrueBound) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto automaton = random_automaton(seed);
    const oracle::StateSpace space = oracle::explore(state_machine_net(*automaton), 100);
    PlanOptions options;
    std::set<TransitionId> targets;
    for (const TransitionId t : space.fireable) {
      if (index_of(t) % 3 != 0) continue;
      targets.insert(t);
      options.target.push_back(automaton->id(t));
    }
    const Plan plan = plan_for(automaton, options);
    EXPECT_EQ(plan.coverage.covered, targets.size()) << seed;
    EXPECT_LE(plan.lower_bound, oracle::optimal_cost(space, targets, 1)) << seed;
  }
}

TEST(Criteria, OfAnAutomatonAreMetWithinTheLengthLimit) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const auto automaton = random_automaton(seed);
    for (const Criterion criterion :
         {Criterion::transitions, Criterion::states, Criterion::pairs, Criterion::inputs}) {
      SCOPED_TRACE(fmt::format("seed {}, criterion {}", seed, index_of(criterion)));
      const std::size_t limit = 2 + seed % 5;
      const Plan plan = plan_for(automaton, {.max_length = limit, .criterion = criterion});
      for (const Path& test : plan.paths) EXPECT_LE(test.size(), limit);
      expect_true_coverage(state_machine_net(*automaton), plan, limit,
                           [&](const Path& p) { return met_by(*automaton, p, criterion); });
    }
  }
}

TEST(Criteria, OfANetAreMetOrProvedDead) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const NetDrawing drawing = oracle::random_net(seed);
    const oracle::StateSpace space = oracle::explore(drawing, 100);
    if (!space.is_whole) continue;
    const auto net = std::make_shared<PetriNet>(drawing);
    expect_true_coverage(drawing, plan_for(net, {.criterion = Criterion::states}), 4,
                         [&](const Path& p) { return places_along(drawing, p); });
    if (space.markings.size() < 4 || pair_targets(*net, Budget()).names.empty()) continue;
    expect_true_coverage(drawing, plan_for(net, {.criterion = Criterion::pairs}), 4,
                         [&](const Path& p) { return pairs_along(*net, p); });
    std::size_t steps = 0;
    for (const auto& edges : space.edges) steps += edges.size();
    EXPECT_EQ(plan_for(net, {.criterion = Criterion::inputs}).coverage.covered, steps);
  }
}

std::shared_ptr<const Model> counter(const std::string& guard) {
  return oracle::model_of(
      "m.json", R"({"format": "sogtest-model", "version": 1, "type": "automaton", "initial": "a",
    "setup": [{"actions": ["n = 0"]}], "states": [{"id": "a"}, {"id": "b", "requirements": ["R1"]}, {"id": "c", "requirements": ["R2"]}],
    "transitions": [{"id": "up", "from": "a", "to": "a", "actions": ["n++"]}, {"id": "lost", "from": "c", "to": "a"},
                    {"id": "out", "from": "a", "to": "b", "guard": ")" +
                    guard + R"("}]})");
}

TEST(Counters, AreRunUpAsFarAsAGuardNeeds) {
  const Plan plan = plan_for(counter("n == 1000"), {.criterion = Criterion::requirements});
  EXPECT_EQ(cost_of(plan.paths, 0), 1001);
  EXPECT_TRUE(plan.coverage.is_complete());
  EXPECT_EQ(plan.coverage.dead.at(0).id, "R2");
}

TEST(SharedStates, StayApartIfAJumpRunsAnAction) {
  // Only the jump from b back to a raises n to 2.
  const auto model = oracle::model_of("m.json", R"({"models": [
    {"name": "A", "startElementId": "a", "actions": ["n = 0"],
     "vertices": [{"id": "a", "sharedState": "S", "actions": ["n++"]}, {"id": "end"}],
     "edges": [{"id": "out", "sourceVertexId": "a", "targetVertexId": "end", "guard": "n == 2"}]},
    {"name": "B", "vertices": [{"id": "b", "sharedState": "S"}],
     "edges": [{"id": "stay", "sourceVertexId": "b", "targetVertexId": "b"}]}]})");
  const Plan plan = plan_for(model, {});
  EXPECT_EQ(plan.coverage.covered, 2U);
  EXPECT_EQ(cost_of(plan.paths, 0), 2);
}

TEST(Counters, ThatNeverSatisfyAGuardEndInAReport) {
  const Plan plan = plan_for(counter("n < 0"), {}, {.megabytes = 2});
  EXPECT_EQ(plan.coverage.unknown, std::vector<std::string>{"out"});
  EXPECT_EQ(plan.coverage.dead.at(0).id, "lost");
  EXPECT_EQ(cost_of(plan.paths, 0), 1);

  const Plan pairs = plan_for(counter("n < 0"), {.criterion = Criterion::pairs}, {.megabytes = 2});
  EXPECT_EQ(pairs.coverage.unknown, std::vector<std::string>{"up, out"});
  EXPECT_EQ(cost_of(pairs.paths, 0), 2);
}

}  // namespace

}  // namespace sogtest
