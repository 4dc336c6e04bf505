#pragma once

#include "plan/plan.h"

namespace sogtest {

/// The criterion `complete`. Throws InputError unless the model is a deterministic Mealy machine
/// that specifies every input.
Plan plan_complete_suite(const Model& model, const Actions& actions, const PlanOptions& options,
                         Budget& budget);

}  // namespace sogtest
