#include "oracle/plan_check.h"

#include <gtest/gtest.h>

namespace sogtest::oracle {

Cost cost_of(const std::vector<Path>& paths, Cost reset_cost) {
  Cost cost = 0;
  for (const Path& path : paths) cost += static_cast<Cost>(path.size()) + reset_cost;
  return cost;
}

Plan plan_for(const NetDrawing& net, const PlanOptions& options, Limits limits) {
  Budget budget(limits);
  return plan_suite(PetriNet(net), options, budget);
}

std::set<TransitionId> fired_by(const NetDrawing& net, const Plan& plan) {
  std::set<TransitionId> fired;
  for (const Path& path : plan.paths) {
    EXPECT_TRUE(markings_along(net, path)) << "a path cannot fire";
    fired.insert(path.begin(), path.end());
  }
  return fired;
}

}  // namespace sogtest::oracle
