#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "oracle/clusters.h"

namespace sogtest::exploration {
namespace {

using oracle::cluster_of;
using oracle::explore;
using oracle::Moment;
using oracle::Protocol;

constexpr std::array exhaustive{Strategy::dfs, Strategy::dpor, Strategy::semantic};

/// Every other node sends its name to n1, which keeps them in order.
Protocol gathering(std::size_t senders) {
  return {cluster_of(senders + 1), [](Moment& m) {
            if (m.is_boot() && m.node != "n1") m.send("n1", m.node);
            if (!m.message.empty()) m.state += " " + m.message;
          }};
}

/// n1 sends to every other node.
Protocol scattering(std::size_t receivers) {
  return {cluster_of(receivers + 1), [receivers](Moment& m) {
            for (std::size_t i = 0; m.is_boot() && m.node == "n1" && i < receivers; ++i)
              m.send(fmt::format("n{}", i + 2), "go");
            m.state += m.message;
          }};
}

TEST(Dpor, RunsEachOrderOfMessagesToOneNodeOnce) {
  for (std::size_t n = 1, factorial = 1; n <= 6; factorial *= ++n) {
    const Exploration result = explore(gathering(n), {Strategy::dpor});
    EXPECT_EQ(result.runs, factorial);
    EXPECT_EQ(result.outcomes.size(), factorial);
  }
}

TEST(Dpor, RunsMessagesToDifferentNodesOnce) {
  for (const std::size_t n : {1, 2, 5, 63})
    EXPECT_EQ(explore(scattering(n), {Strategy::dpor}).runs, 1);
  EXPECT_EQ(explore(scattering(5), {Strategy::dfs}).runs, 120);
}

TEST(Semantic, WalksOneOrderOfMessagesToDifferentNodes) {
  const Exploration result = explore(scattering(63), {Strategy::semantic});
  EXPECT_EQ(result.runs, 1);
  EXPECT_EQ(result.semantic.value_or(SemanticCounts()).states, 64);
}

TEST(Delivery, InOrderKeepsEachLinkInOrder) {
  Protocol protocol{cluster_of(3), [](Moment& m) {
                      if (m.is_boot() && m.node != "n1")
                        m.sends = {{"n1", m.node + "a"}, {"n1", m.node + "b"}};
                      m.state += m.message;
                    }};
  for (const Strategy strategy : exhaustive) {
    protocol.cluster.delivery = Delivery::any;
    EXPECT_EQ(explore(protocol, {strategy}).outcomes.size(), 24);
    protocol.cluster.delivery = Delivery::fifo;
    EXPECT_EQ(explore(protocol, {strategy}).outcomes.size(), 6);  // 4 choose 2
  }
}

TEST(Events, NeverCommuteUnlessThePropertyIgnoresThem) {
  Protocol protocol = scattering(4);
  protocol.react = [scatter = protocol.react](Moment& m) {
    scatter(m);
    if (!m.is_boot()) m.events = {"got by " + m.node};
  };
  for (const Strategy strategy : exhaustive)
    EXPECT_EQ(explore(protocol, {strategy}).outcomes.size(), 24);
  protocol.cluster.observed = {Pattern("got by n[23]")};
  EXPECT_EQ(explore(protocol, {Strategy::dpor}).outcomes.size(), 2);
}

TEST(Events, AreOrderedEvenIfOnlyOneOrderOfMessagesCausesThem) {
  // The judge has an event if "a" comes before "b". The witness has one once the relay has told it.
  std::array<std::string, 3> roles{"n1", "n2", "n3"};
  do {
    const Protocol protocol{cluster_of(3), [&](Moment& m) {
                              const auto& [judge, relay, witness] = roles;
                              if (m.is_boot() && m.node == relay)
                                m.sends = {{judge, "a"}, {relay, "x"}};
                              if (m.message == "x") m.sends = {{judge, "b"}, {witness, "c"}};
                              if (m.message == "c" || (m.message == "a" && m.state.empty()))
                                m.events = {m.message};
                              if (m.node == judge) m.state += m.message;
                            }};
    for (const Strategy strategy : exhaustive)
      EXPECT_EQ(explore(protocol, {strategy}).outcomes.size(), 3);
  } while (std::ranges::next_permutation(roles).found);
}

TEST(Faults, RebootsOfTwoNodesDoNotCommute) {
  // Only the first to reboot hears that the other is down.
  Protocol protocol{cluster_of(2), [](Moment& m) {
                      if (m.kind == Step::Kind::reboot) m.state = "again";
                      if (!m.is_boot() && !m.state.empty()) m.state = "lonely";
                    }};
  protocol.cluster.crashes = protocol.cluster.reboots = 2;
  const Exploration all = explore(protocol, {Strategy::dfs});
  for (const Strategy strategy : exhaustive)
    EXPECT_EQ(explore(protocol, {strategy}).outcomes, all.outcomes);
}

TEST(Faults, ACrashLosesMessagesAndMemoryButNotTheDisk) {
  Protocol protocol{cluster_of(2), [](Moment& m) {
                      if (m.kind == Step::Kind::start && m.node == "n1") m.send("n2", "x");
                      if (m.is_boot()) m.state = "boot" + m.disk;
                      if (m.message == "x") m.state = m.disk = "X";
                      if (!m.is_boot() && m.message.empty()) m.state += " lost " + m.from;
                    }};
  protocol.cluster.crashes = protocol.cluster.reboots = 1;
  protocol.cluster.nodes[NodeId{0}].may_crash = false;
  std::set<std::string> seen;
  protocol.rejects = [&](const std::string& outcome) { return !seen.insert(outcome).second; };
  const auto outcome = [](std::string_view first, std::string_view second) {
    return fmt::format(R"({{"nodes": {{"n1": {{"up": true, "state": "{}", "disk": null}}, )"
                       R"("n2": {{{}}}}}, "events": []}})"
                       "\n",
                       first, second);
  };
  const std::set expected{outcome("boot", R"("up": true, "state": "X", "disk": "X")"),
                          outcome("boot lost n2", R"("up": false, "state": null, "disk": "X")"),
                          outcome("boot lost n2", R"("up": false, "state": null, "disk": null)"),
                          outcome("boot lost n2", R"("up": true, "state": "bootX", "disk": "X")"),
                          outcome("boot lost n2", R"("up": true, "state": "boot", "disk": null)")};
  for (const Strategy strategy : exhaustive) {
    seen.clear();
    EXPECT_EQ(explore(protocol, {strategy}).violations, 0);
    EXPECT_EQ(seen, expected);
  }
}

std::size_t states_of(const Protocol& protocol) {
  return explore(protocol, {Strategy::semantic}).semantic.value_or(SemanticCounts()).states;
}

TEST(Semantic, TriesACrashThatTriggersNothingOnlyOnce) {
  Protocol protocol = gathering(3);
  protocol.cluster.nodes.add({"idle"});
  protocol.react = [gather = protocol.react](Moment& m) {
    if (m.node != "idle") gather(m);
  };
  protocol.classify = [](const Moment& m) {
    return std::pair(m.message.empty() ? Claim::Kind::discard : Claim::Kind::modify, "");
  };
  const std::size_t without_crashes = states_of(protocol);
  protocol.cluster.crashes = 1;
  for (Cluster::Node& node : protocol.cluster.nodes) node.may_crash = node.name == "idle";
  EXPECT_EQ(states_of(protocol), without_crashes + 6);  // Once at the end of each order.
}

TEST(Symmetry, MergesOutcomesAndSkipsSymmetricCrashes) {
  Protocol protocol = gathering(4);
  protocol.cluster.symmetric = {{NodeId{1}, NodeId{2}, NodeId{3}, NodeId{4}}};
  for (const Strategy strategy : exhaustive)
    EXPECT_EQ(explore(protocol, {strategy}).outcomes.size(), 1);
  EXPECT_EQ(states_of(protocol), 5);

  protocol.react = [](Moment& /*moment*/) {};
  protocol.cluster.crashes = 1;
  protocol.cluster.has_notices = false;
  EXPECT_EQ(states_of(protocol), 3);  // No crash, n1's, and that of one of the four.
}

TEST(Semantic, NeedsFewerRunsWhenMessagesCommute) {
  Protocol protocol = gathering(6);
  protocol.react = [gather = protocol.react](Moment& m) {
    gather(m);
    std::ranges::sort(m.state);
  };
  const ExploreOptions unchecked{.strategy = Strategy::semantic, .check_runs = 0};
  const std::size_t plain = explore(protocol, unchecked).runs;
  protocol.classify = [](const Moment& /*moment*/) {
    return std::pair(Claim::Kind::increment, "");
  };
  const Exploration claimed = explore(protocol, unchecked);
  EXPECT_EQ(claimed.outcomes.size(), 1);
  EXPECT_LT(2 * claimed.runs, plain);
}

TEST(Shards, ShareTheRunsOfALargeSearch) {
  for (const Strategy strategy : {Strategy::dfs, Strategy::dpor}) {
    std::size_t outcomes = 0;
    for (std::size_t shard = 0; shard < 2; ++shard) {
      const Exploration part =
          explore(gathering(6), {.strategy = strategy, .shard = shard, .shards = 2});
      EXPECT_LT(part.runs, 450);
      outcomes += part.outcomes.size();
    }
    EXPECT_EQ(outcomes, 720);
  }
}

TEST(Limits, EndTheSearchAndSayWhy) {
  EXPECT_EQ(explore(gathering(3), {.max_runs = 6}).incomplete, "");
  const Exploration few = explore(gathering(3), {.max_runs = 5});
  EXPECT_EQ(few.incomplete, "the limit of 5 runs was reached");
  EXPECT_EQ(few.outcomes.size(), 5);
  for (const Strategy strategy : exhaustive) {
    EXPECT_EQ(explore(gathering(3), {.strategy = strategy, .max_depth = 3}).incomplete, "");
    EXPECT_EQ(explore(gathering(3), {.strategy = strategy, .max_depth = 2}).incomplete,
              "runs were cut after 2 steps");
    EXPECT_EQ(explore(gathering(9), {strategy}, {.megabytes = 1}).incomplete,
              "the memory limit of 1 MB was reached");
    EXPECT_EQ(explore(gathering(3), {strategy}, {.seconds = 0}).incomplete,
              "the time limit of 0 s was reached");
  }
}

}  // namespace
}  // namespace sogtest::exploration
