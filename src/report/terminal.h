#pragma once

#include <string>

#include "conformance/replay.h"
#include "suite/suite.h"

namespace sogtest {

std::string_view name_of(Verdict verdict);

/// Coverage, cost and how the labels were read, with the first dead and unknown targets.
std::string describe(const Suite& suite);

/// The verdict and, unless it is a pass, the last events and the reason.
std::string describe(const TestResult& test);
std::string describe_trace(const TestResult& test);

/// The closing line of a run.
std::string describe(const RunResult& run);

}  // namespace sogtest
