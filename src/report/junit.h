#pragma once

#include <string>

#include "report/verdicts.h"

namespace sogtest {

/// JUnit XML: a failed test is a failure, one not run is an error, and one that is
/// inconclusive or has only known failures is skipped. So is each id that is left out of the run.
std::string junit_xml(const std::string& suite_name, const Model& model, const RunResult& run,
                      const RerunCommand& rerun, const std::vector<std::string>& left_out = {});

}  // namespace sogtest
