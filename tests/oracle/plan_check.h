#pragma once

#include <set>

#include "oracle/brute_force.h"
#include "plan/plan.h"

namespace sogtest::oracle {

/// Fired transitions, plus `reset_cost` for each path.
Cost cost_of(const std::vector<Path>& paths, Cost reset_cost);

Plan plan_for(const NetDrawing& net, const PlanOptions& options = {}, Limits limits = {});

/// The transitions that the plan fires. Fails the current test if a path cannot fire.
std::set<TransitionId> fired_by(const NetDrawing& net, const Plan& plan);

}  // namespace sogtest::oracle
