#include <gtest/gtest.h>

#include "oracle/nets.h"
#include "oracle/plan_check.h"

namespace sogtest {
namespace {

TEST(MinTests, GivesThatManyShorterTests) {
  const NetDrawing net = oracle::philosophers(20);
  const Plan plan = oracle::plan_for(net, {.min_tests = 8});
  EXPECT_EQ(oracle::fired_by(net, plan).size(), 80U);
  EXPECT_EQ(plan.paths.size(), 8U);
  for (const Path& path : plan.paths) EXPECT_LE(path.size(), 10U + 4);
}

TEST(MinTests, LosesNoCoverage) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const NetDrawing net = oracle::random_net(seed);
    const oracle::StateSpace space = oracle::explore(net, 100);
    if (!space.is_whole) continue;
    ASSERT_EQ(oracle::fired_by(net, oracle::plan_for(net, {.effort = 0, .min_tests = 4})),
              space.fireable)
        << seed;
  }
}

}  // namespace
}  // namespace sogtest
