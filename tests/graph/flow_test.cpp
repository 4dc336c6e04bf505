#include "graph/flow.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/random.h"

namespace sogtest {
namespace {

using Node = FlowNetwork::Node;

/// The supplies are those of a random flow, so there is a solution.
FlowNetwork random_network(Random& random) {
  const std::size_t size = 1 + random.below(60);
  const std::size_t cost_bound = random.one_in(2) ? 3 : 2'000'000;
  const std::size_t reach = random.one_in(2) ? size : 4;
  FlowNetwork network{.supplies = std::vector<int>(size)};
  for (std::size_t count = random.below(4 * size); count > 0; --count) {
    const auto source = static_cast<Node>(random.below(size));
    const auto target = static_cast<Node>((source + random.below(reach)) % size);
    network.arcs.push_back({source, target, static_cast<int>(random.below(cost_bound))});
    const auto amount = static_cast<int>(random.below(5));
    network.supplies[source] += amount;
    network.supplies[target] -= amount;
  }
  return network;
}

/// Bellman and Ford's test. A flow is the cheapest just if no cycle of changes makes it cheaper.
bool has_saving_cycle(const FlowNetwork& network, const std::vector<int>& flows) {
  std::vector<std::int64_t> distances(network.supplies.size());
  std::vector<std::int64_t> before;
  for (std::size_t round = 0; round <= distances.size(); ++round) {
    before = distances;
    for (std::size_t i = 0; i < flows.size(); ++i) {
      const auto [source, target, cost] = network.arcs[i];
      distances[target] = std::min(distances[target], distances[source] + cost);
      if (flows[i] > 0) distances[source] = std::min(distances[source], distances[target] - cost);
    }
  }
  return distances != before;
}

TEST(CheapestFlow, MeetsEveryDemandAndLeavesNoSaving) {
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    const FlowNetwork network = random_network(random);
    Budget budget;
    const std::vector<int> flows = cheapest_flow(network, budget);
    std::vector<int> sent(network.supplies.size());
    for (std::size_t i = 0; i < flows.size(); ++i) {
      ASSERT_GE(flows[i], 0) << round;
      sent[network.arcs[i].source] += flows[i];
      sent[network.arcs[i].target] -= flows[i];
    }
    ASSERT_EQ(sent, network.supplies) << round;
    ASSERT_FALSE(has_saving_cycle(network, flows)) << round;
  }
}

TEST(CheapestFlow, ReportsADemandThatNothingReaches) {
  Budget budget;
  EXPECT_THROW(cheapest_flow({{1, -1}, {{1, 0, 1}}}, budget), std::logic_error);
}

TEST(CheapestFlow, StopsAtTheTimeLimit) {
  Budget budget({.seconds = 0});
  EXPECT_THROW(cheapest_flow({{1, -1}, {{0, 1, 1}}}, budget), TimeLimitReached);
}

}  // namespace
}  // namespace sogtest
