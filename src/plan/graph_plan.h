#pragma once

#include "plan/plan.h"

namespace sogtest {

/// Plans on the explicit states of a model: any criterion of an automaton, or a net's inputs.
Plan plan_on_graph(const Model& model, const Actions& actions, const PlanOptions& options,
                   Budget& budget);

}  // namespace sogtest
