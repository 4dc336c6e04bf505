#include <gtest/gtest.h>

#include "oracle/errors.h"
#include "oracle/nets.h"
#include "oracle/plan_check.h"

namespace sogtest {
namespace {

using oracle::cost_of;
using oracle::net_of;
using oracle::plan_for;
using Names = std::vector<std::string>;

const PlanOptions by_sog{.method = Method::sog};

TEST(SogMethod, CoversAProducerWhosePlaceHasNoConsumer) {
  const NetDrawing net = net_of("start: a\n first: a -> b\n last: b -> end");
  EXPECT_EQ(oracle::fired_by(net, plan_for(net, by_sog)).size(), 2U);
}

TEST(SogMethod, CoversProducersWhoseConsumerIsDead) {
  const NetDrawing net = net_of("start: s\n left: s -> p\n right: s -> q\n join: p q -> end");
  const Plan plan = plan_for(net, by_sog);
  EXPECT_EQ(oracle::fired_by(net, plan).size(), 2U);
  EXPECT_EQ(plan.coverage.dead.at(0).id, "join");
}

TEST(SogMethod, CountsTokensPastSixBits) {
  const NetDrawing net = net_of("start: 70*s\n save: s -> p\n spend: 70*p -> end");
  const Plan plan = plan_for(net, by_sog);
  EXPECT_EQ(oracle::fired_by(net, plan).size(), 2U);
  EXPECT_EQ(cost_of(plan.paths, 0), 71);
}

TEST(SogMethod, TakesFourStepsForEachPhilosopher) {
  EXPECT_EQ(cost_of(plan_for(oracle::philosophers(100), by_sog).paths, 0), 400);
}

TEST(SogMethod, KeepsWhatItFoundOnAnUnboundedNetAndNamesThePlace) {
  const Plan plan = plan_for(net_of("make: -> heap\n use: 3*heap ->\n never: heap key ->"), by_sog);
  EXPECT_EQ(plan.coverage.covered, 2U);
  EXPECT_EQ(plan.coverage.unknown, Names{"never"});
  EXPECT_EQ(plan.coverage.limits, Names{"the net is unbounded: place heap grows without end"});
}

TEST(SogMethod, KeepsWhatItFoundWhenMemoryRunsOut) {
  const Plan plan = plan_for(net_of("start: 1000000000*p\n move: p -> q\n last: !p ->"), by_sog,
                             {.megabytes = 4});
  EXPECT_EQ(plan.coverage.covered, 1U);
  EXPECT_EQ(plan.coverage.limits, Names{"the memory limit of 4 MB was reached"});
}

TEST(Plan, ReportsEveryTargetWhenThereIsNoTime) {
  const Plan plan = plan_for(oracle::philosophers(3), {}, {.seconds = 0});
  EXPECT_EQ(plan.coverage.unknown.size(), 12U);
  EXPECT_EQ(plan.coverage.limits, Names{"the time limit of 0 s was reached"});
}

TEST(Plan, GathersThousandsOfTokensOnAnUnboundedNet) {
  const NetDrawing net =
      net_of("start: idle\n dig: idle -> busy\n rest: busy -> idle ore\n smelt: 5000*ore ->");
  const Plan plan = plan_for(net);
  EXPECT_EQ(oracle::fired_by(net, plan).size(), 3U);
  EXPECT_EQ(cost_of(plan.paths, 1), 10'002);
  EXPECT_EQ(plan.lower_bound, 10'002);
}

TEST(Plan, ResetsOnlyWhenThatIsCheaper) {
  const NetDrawing net = net_of(
      "start: s\n a: s -> x\n b: s -> y\n back1: x -> x2\n back2: x2 -> x3\n back3: x3 -> s");
  EXPECT_EQ(plan_for(net, {.exclude = {"back."}, .reset_cost = 2}).paths.size(), 2U);
  EXPECT_EQ(plan_for(net, {.exclude = {"back."}, .reset_cost = 4}).paths.size(), 1U);
}

TEST(Plan, BoundsALoopThatNothingFeeds) {
  // The balance of tokens alone lets the loop turn without `enter`.
  const NetDrawing net =
      net_of("start: s\n walk: s -> door\n enter: door -> a\n ping: a -> b\n pong: b -> a");
  EXPECT_EQ(plan_for(net, {.target = {"p.ng"}}).lower_bound, 5);
}

TEST(Plan, BoundsTokensThatAreOnlyRead) {
  EXPECT_EQ(plan_for(net_of("make: -> p\n look: ?9*p ->")).lower_bound, 11);
}

TEST(Plan, BoundsTokensThatMustBeDrained) {
  EXPECT_EQ(plan_for(net_of("start: 9000*p\n take: p ->\n done: !p ->"), {.effort = 0}).lower_bound,
            9002);
}

TEST(Plan, RefusesOptionsThatDoNotFitTheModel) {
  const auto error_of = [](const PlanOptions& options) {
    return oracle::input_error_of([&] { plan_for(net_of("t: p ->"), options); });
  };
  EXPECT_TRUE(error_of({.target = {"u"}}).starts_with("--target \"u\" matches no transition"));
  EXPECT_EQ(error_of({.reach = {"q > 1"}}), "--reach \"q > 1\": the model has no place \"q\"");
  EXPECT_TRUE(error_of({.reach = {"p or p"}}).starts_with("--reach \"p or p\": cannot read"));
  EXPECT_EQ(error_of({.avoid = {"t"}}), "--exclude and --avoid leave no target");
}

}  // namespace
}  // namespace sogtest
