#include "plan/relaxation.h"

#include <gtest/gtest.h>

#include "oracle/brute_force.h"
#include "oracle/nets.h"

namespace sogtest {
namespace {

TEST(Relaxation, KeepsNothingFromItsEarlierExplorations) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const PetriNet model(oracle::random_net(seed));
    const Net& net = model.net();
    Budget budget;
    Relaxation used(net, budget);
    for (const oracle::Counts& counts : oracle::explore(model.drawing(), 20).markings) {
      const Marking marking(counts.begin(), counts.end());
      Relaxation fresh(net, budget);
      fresh.explore_all(marking);
      used.explore_all(marking);
      for (const TransitionId t : net.transitions()) {
        EXPECT_EQ(used.price_to_enable(t), fresh.price_to_enable(t));
        EXPECT_EQ(used.price_to_enable(t) == 0,
                  oracle::fired(model.drawing(), counts, t).has_value());
      }
      used.reaches(marking, net.transitions().back());
    }
  }
}

}  // namespace
}  // namespace sogtest
