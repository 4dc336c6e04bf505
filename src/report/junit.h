#pragma once

#include <string>

#include "conformance/replay.h"

namespace sogtest {

/// JUnit XML: a failed test is a failure, an inconclusive one is skipped, one not run is an error.
std::string junit_xml(const std::string& suite_name, const RunResult& run);

}  // namespace sogtest
