#pragma once

#include "plan/target_meter.h"
#include "suite/suite.h"

namespace sogtest {

/// As `plan_suite`, but no path uses a variable before a step has given it a value. A target that
/// only such paths meet is unknown, and a limit names the step. Dead targets are dead in the model
/// itself. Throws InputError also if a `complete` suite would need such a path.
Plan plan_runnable(const Specification& specification, const PlanOptions& options, Budget& budget);

/// Plans a suite that can run, and gives it values.
Suite generate_suite(Specification specification, const PlanOptions& options, Budget& budget);

/// Adds each candidate that meets a new target to the meter and, as far as it needs to go, to the
/// paths.
void add_what_helps(const std::vector<Path>& candidates, TargetMeter& meter,
                    std::vector<Path>& paths);

/// Counts as covered the unknown targets that the tests meet.
void recount(Suite& suite, TargetMeter& meter);

}  // namespace sogtest
