#pragma once

#include <memory>

#include "plan/plan.h"
#include "suite/specification.h"

namespace sogtest {

/// The model with a flag for each variable that a step needs from an earlier one. A step that gives
/// the value raises the flag, and one that needs it waits for that, so the paths are those of the
/// model that can run. Transitions and labels keep their numbers.
std::shared_ptr<const Model> guarded_model(const Specification& specification);

struct GuardedProblem {
  std::shared_ptr<const Model> model;
  PlanOptions options;
};

/// The guarded model, in the form that the planner needs under these options, which must fit the
/// model itself. A state in which a step only waits for a flag is no deadlock there.
GuardedProblem guarded_problem(const Specification& specification, PlanOptions options);

}  // namespace sogtest
