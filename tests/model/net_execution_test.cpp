#include "model/net_execution.h"

#include <gtest/gtest.h>

#include "oracle/brute_force.h"
#include "oracle/nets.h"
#include "support/random.h"

namespace sogtest {
namespace {

using oracle::Counts;

void expect_state(const NetDrawing& drawing, const NetExecution& run, const Counts& counts) {
  ASSERT_EQ(Counts(run.marking().begin(), run.marking().end()), counts);
  std::set<TransitionId> enabled;
  for (const TransitionId t : drawing.transitions.ids()) {
    if (oracle::fired(drawing, counts, t)) enabled.insert(t);
  }
  ASSERT_EQ(std::set(run.enabled().begin(), run.enabled().end()), enabled);
}

TEST(NetExecution, FollowsTheArcsThroughFiringsSnapshotsAndRestarts) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const PetriNet model(oracle::random_net(seed));
    const NetDrawing& drawing = model.drawing();
    NetExecution run(model.net());
    Random random(seed);
    Counts counts = oracle::initial_counts(drawing);
    const auto walk = [&] {
      for (int step = 0; step < 6 && !run.enabled().empty(); ++step) {
        const TransitionId t = random.pick(run.enabled());
        counts = oracle::fired(drawing, counts, t).value();
        run.fire(t);
        expect_state(drawing, run, counts);
      }
    };
    walk();
    run.anchor();
    walk();
    const Snapshot snapshot = run.save();
    const Counts saved = counts;
    walk();
    run.restore(snapshot);
    expect_state(drawing, run, saved);
    run.restart();
    expect_state(drawing, run, oracle::initial_counts(drawing));
  }
}

TEST(NetExecution, RefusesToWrapATokenCount) {
  const PetriNet model(oracle::net_of("grow: -> 1000000000000000*p"));
  NetExecution run(model.net());
  const auto grow = [&] {
    for (int step = 0; step < 10'000; ++step) run.fire(TransitionId{0});
  };
  EXPECT_THROW(grow(), TokenOverflow);
}

}  // namespace
}  // namespace sogtest
