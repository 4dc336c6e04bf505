#include "sog/sog.h"

#include <gtest/gtest.h>

#include "oracle/brute_force.h"
#include "oracle/nets.h"
#include "sog/observable_set.h"
#include "support/errors.h"

namespace sogtest {
namespace {

using Names = std::vector<std::string>;

StateCount states_of(const NetDrawing& drawing, Limits limits = {}) {
  Budget budget(limits);
  return count_states(PetriNet(drawing).net(), drawing.units, budget);
}

void expect_pumps(const NetDrawing& net, const Pump& pump) {
  Path path = pump.prefix;
  Tokens before = oracle::markings_along(net, path).value().back()[index_of(pump.place)];
  for (int round = 0; round < 20; ++round) {
    path.insert(path.end(), pump.cycle.begin(), pump.cycle.end());
    const auto markings = oracle::markings_along(net, path);
    ASSERT_TRUE(markings);
    const Tokens after = markings->back()[index_of(pump.place)];
    ASSERT_GT(after, std::exchange(before, after));
  }
}

TEST(StateCount, EqualsBruteForceOrComesWithAPumpThatRuns) {
  int bounded = 0;
  int unbounded = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    SCOPED_TRACE(seed);
    const NetDrawing net = oracle::random_net(seed);
    const oracle::StateSpace space = oracle::explore(net, 400);
    if (space.is_whole) {
      ASSERT_EQ(states_of(net).decimal, std::to_string(space.markings.size()));
      ++bounded;
      continue;
    }
    Budget budget;
    if (find_pump(PetriNet(net).net(), 5000, budget)) {
      expect_pumps(net, states_of(net).pump.value());
      ++unbounded;
    }
  }
  EXPECT_GT(bounded, 2000);
  EXPECT_GT(unbounded, 100);
}

TEST(StateCount, MatchesThePaperForPhilosophers) {
  EXPECT_EQ(states_of(oracle::philosophers(2)).decimal, "18");
  EXPECT_EQ(states_of(oracle::philosophers(3)).decimal, "76");
  EXPECT_EQ(states_of(oracle::philosophers(5)).decimal, "1364");
  EXPECT_EQ(states_of(oracle::philosophers(10)).decimal, "1860498");
}

TEST(StateCount, IsExactPastTheRangeOfADouble) {
  std::string text;
  for (int i = 0; i < 400; ++i) {  // Independent counters with ten states each.
    const std::string n = std::to_string(i);
    text.append("start: 9*p")
        .append(n)
        .append("\nt")
        .append(n)
        .append(": p")
        .append(n)
        .append(" ->\n");
  }
  EXPECT_EQ(states_of(oracle::net_of(text)).decimal, "1" + std::string(400, '0'));
}

TEST(StateCount, WidensAPlaceFarPastWhatAWalkSees) {
  EXPECT_EQ(states_of(oracle::net_of("fill: !100000*p -> p")).decimal, "100001");
}

TEST(StateCount, DoesNotTakeInhibitedGrowthForUnboundedness) {
  EXPECT_EQ(states_of(oracle::net_of("once: !p -> p")).decimal, "2");
}

TEST(StateCount, StopsAtTheMemoryLimit) {
  EXPECT_THROW(states_of(oracle::net_of("start: 1000000000*p\n t: p -> q"), {.megabytes = 4}),
               MemoryLimitReached);
  EXPECT_EQ(states_of(oracle::philosophers(2)).decimal, "18");
}

TEST(ObservationGraph, HasOneAggregateForPhilosophers) {
  const PetriNet model(oracle::philosophers(3));
  const std::vector<TransitionId> observable = structural_observable_set(model.net());
  EXPECT_EQ(oracle::names_of(model, observable), (Names{"Release0", "Release1", "Release2"}));
  Budget budget;
  const GraphSummary graph = summarise_graph(model.net(), {}, observable, true, budget);
  EXPECT_EQ(graph.marking_counts, Names{"76"});
  EXPECT_EQ(graph.observable_paths.size(), 3U);
  for (const ObservableEdge& edge : graph.edges) EXPECT_EQ(edge.target, AggregateId::initial);
}

TEST(ObservationGraph, ObservesAProducerWhosePlaceHasNoConsumer) {
  const PetriNet model(oracle::net_of("start: a\n first: a -> b\n last: b -> end"));
  EXPECT_EQ(oracle::names_of(model, structural_observable_set(model.net())), Names{"last"});
}

/// Whether the net can fire these observable transitions in this order, with only hidden ones
/// between.
bool is_observable_trace(const oracle::StateSpace& space, const std::set<TransitionId>& observable,
                         const Path& trace) {
  std::set<std::pair<std::size_t, std::size_t>> seen{{0, 0}};
  std::vector<std::pair<std::size_t, std::size_t>> pending{{0, 0}};
  while (!pending.empty()) {
    const auto [state, done] = pending.back();
    pending.pop_back();
    if (done == trace.size()) return true;
    for (const auto& [t, target] : space.edges[state]) {
      const std::pair next(target, done + (observable.contains(t) ? 1 : 0));
      if ((t == trace[done] || !observable.contains(t)) && seen.insert(next).second)
        pending.push_back(next);
    }
  }
  return false;
}

TEST(ObservationGraph, HasRealPathsThroughEveryFireableObservable) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const PetriNet model(oracle::random_net(seed));
    const oracle::StateSpace space = oracle::explore(model.drawing(), 60);
    if (!space.is_whole) continue;
    const std::vector<TransitionId> observable = structural_observable_set(model.net());
    std::set<TransitionId> expected;
    std::ranges::set_intersection(observable, space.fireable,
                                  std::inserter(expected, expected.end()));
    std::set<TransitionId> covered;
    Budget budget;
    for (const Path& path :
         summarise_graph(model.net(), {}, observable, false, budget).observable_paths) {
      ASSERT_TRUE(is_observable_trace(space, expected, path));
      covered.insert(path.begin(), path.end());
    }
    ASSERT_EQ(covered, expected);
  }
}

TEST(ObservationGraph, BacktracksWithoutPadding) {
  const PetriNet model(oracle::philosophers(30));
  std::size_t steps = 0;
  Budget budget;
  cover_by_observable_paths(
      model.net(), {}, structural_observable_set(model.net()),
      {[](TransitionId) { return true; }, [&](const Path& path) { steps += path.size(); }},
      Allowance::unlimited, budget);
  EXPECT_EQ(steps, 4U * 30);
}

}  // namespace
}  // namespace sogtest
