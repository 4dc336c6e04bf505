#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "oracle/clusters.h"

namespace sogtest::exploration {
namespace {

using oracle::Protocol;
using oracle::ProtocolFeatures;

ExploreOptions whole(Strategy strategy) {
  return {.strategy = strategy, .keeps_going = true};
}

/// Calls `check` on the first protocols of each delivery model for which `dfs` has a real choice
/// and ends soon.
template <class Check>
void for_small_protocols(ProtocolFeatures features, std::size_t count, Check check) {
  constexpr std::size_t most_runs = 150;
  for (const Delivery delivery : {Delivery::fifo, Delivery::any}) {
    features.delivery = delivery;
    for (std::uint64_t seed = 0, done = 0; done < count; ++seed) {
      SCOPED_TRACE(fmt::format("seed {}, delivery {}", seed, index_of(delivery)));
      Protocol protocol = oracle::random_protocol(seed, features);
      const auto rejects = std::exchange(protocol.rejects, nullptr);
      const Exploration all = oracle::explore(protocol, {Strategy::dfs, 1, most_runs});
      ASSERT_FALSE(all.finding) << all.finding->reason;
      if (!all.incomplete.empty() || all.outcomes.size() < 2) continue;
      check(protocol, all, rejects);
      ++done;
    }
  }
}

class Reductions : public testing::TestWithParam<ProtocolFeatures> {};

TEST_P(Reductions, ReachExactlyTheOutcomesOfDfs) {
  for_small_protocols(GetParam(), 20, [](const Protocol& protocol, const Exploration& all, auto&) {
    for (const Strategy strategy : {Strategy::dpor, Strategy::semantic}) {
      const Exploration reduced = oracle::explore(protocol, whole(strategy));
      EXPECT_EQ(reduced.incomplete, "");
      EXPECT_EQ(reduced.outcomes, all.outcomes) << strategy_names[index_of(strategy)];
    }
  });
}

TEST_P(Reductions, FindAViolationExactlyWhenDfsDoesAndItReplays) {
  std::set<std::size_t> answers;
  for_small_protocols(GetParam(), 6, [&](Protocol& protocol, const Exploration&, auto& rejects) {
    protocol.rejects = rejects;
    const std::size_t violations = oracle::explore(protocol, {Strategy::dfs}).violations;
    answers.insert(violations);
    for (const Strategy strategy : {Strategy::dpor, Strategy::semantic}) {
      const oracle::Explored reduced = oracle::explore(protocol, {strategy});
      ASSERT_EQ(reduced.violations, violations);
      if (violations == 0) continue;
      EXPECT_EQ(oracle::replay(protocol, reduced.schedule_file).violations, 1);
    }
  });
  EXPECT_EQ(answers, (std::set<std::size_t>{0, 1}));
}

TEST_P(Reductions, SplitIntoShardsWhoseUnionIsTheWhole) {
  for_small_protocols(GetParam(), 4, [](const Protocol& protocol, const Exploration& all, auto&) {
    for (const Strategy strategy : {Strategy::dfs, Strategy::dpor, Strategy::semantic}) {
      ExploreOptions options = whole(strategy);
      options.shards = 2;
      std::set<std::string> outcomes;
      for (; options.shard < options.shards; ++options.shard) {
        const Exploration part = oracle::explore(protocol, options);
        outcomes.insert(part.outcomes.begin(), part.outcomes.end());
      }
      EXPECT_EQ(std::vector(outcomes.begin(), outcomes.end()), all.outcomes);
    }
  });
}

std::string name_of(const testing::TestParamInfo<ProtocolFeatures>& test) {
  return fmt::format("{}Crashes{}Reboots{}{}", test.param.crashes, test.param.reboots,
                     test.param.has_events ? "Events" : "",
                     test.param.is_symmetric ? "Symmetric" : "");
}

INSTANTIATE_TEST_SUITE_P(
    RandomProtocols, Reductions,
    testing::Values(ProtocolFeatures{}, ProtocolFeatures{.has_events = true},
                    ProtocolFeatures{.has_events = true, .is_symmetric = true},
                    ProtocolFeatures{.crashes = 1}, ProtocolFeatures{.crashes = 2},
                    ProtocolFeatures{.crashes = 1, .reboots = 1, .has_events = true},
                    ProtocolFeatures{.crashes = 1, .reboots = 1, .is_symmetric = true}),
    name_of);

/// Returns false if the protocol is too large to tell, or too plain.
bool expect_outcomes_of_brute_force(Protocol protocol, const std::vector<Strategy>& strategies) {
  const auto expected = oracle::all_outcomes(protocol, 400);
  if (!expected || expected->size() < 2) return false;
  for (const Strategy strategy : strategies) {
    std::set<std::string> shown;
    protocol.rejects = [&](const std::string& outcome) { return !shown.insert(outcome).second; };
    EXPECT_EQ(oracle::explore(protocol, {strategy}).incomplete, "");
    EXPECT_EQ(shown, *expected) << strategy_names[index_of(strategy)];
  }
  return true;
}

TEST(BruteForce, AgreesWithSemanticOnProtocolsThatMayLoop) {
  for (std::uint32_t seed = 0, done = 0; done < 120; ++seed) {
    SCOPED_TRACE(seed);
    const ProtocolFeatures features{.delivery = static_cast<Delivery>(done % 2),
                                    .crashes = done % 3,
                                    .reboots = done % 4 < 2 ? done % 3 : 0,
                                    .may_loop = true};
    if (expect_outcomes_of_brute_force(oracle::random_protocol(seed, features),
                                       {Strategy::semantic}))
      ++done;
  }
}

TEST(BruteForce, AgreesWithBothReductionsWhenEveryOrderShows) {
  for (std::uint32_t seed = 0, done = 0; done < 120; ++seed) {
    SCOPED_TRACE(seed);
    const ProtocolFeatures features{.delivery = static_cast<Delivery>(seed % 2),
                                    .crashes = seed % 5 == 0 ? 1U : 0U,
                                    .has_events = seed % 3 != 0};
    const Protocol protocol = oracle::remembering_protocol(seed, features);
    if (expect_outcomes_of_brute_force(protocol, {Strategy::dpor, Strategy::semantic})) ++done;
  }
}

TEST(RandomStrategy, ReachesOnlyOutcomesOfDfsAndItsShardsShareTheRuns) {
  const ProtocolFeatures features{.crashes = 1, .reboots = 1, .has_events = true};
  for_small_protocols(features, 4, [](const Protocol& protocol, const Exploration& all, auto&) {
    ExploreOptions options{Strategy::random, 7, 50};
    const Exploration sample = oracle::explore(protocol, options);
    EXPECT_EQ(sample.runs, 50);
    EXPECT_NE(sample.incomplete, "");
    EXPECT_TRUE(std::ranges::includes(all.outcomes, sample.outcomes));
    std::set<std::string> outcomes;
    for (options.shards = 2; options.shard < options.shards; ++options.shard) {
      const Exploration part = oracle::explore(protocol, options);
      EXPECT_EQ(part.runs, 25);
      outcomes.insert(part.outcomes.begin(), part.outcomes.end());
    }
    EXPECT_EQ(std::vector(outcomes.begin(), outcomes.end()), sample.outcomes);
  });
}

}  // namespace
}  // namespace sogtest::exploration
