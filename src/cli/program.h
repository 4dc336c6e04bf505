#pragma once

#include <string>
#include <vector>

namespace sogtest {

enum class ExitCode {
  done = 0,
  answer_is_no = 1,
  bad_input = 2,
  incomplete = 3,
  environment_failed = 4,
  internal_error = 70,
};

using Arguments = std::vector<std::string>;

/// Runs the command that the arguments name, and turns its errors into messages and exit codes.
ExitCode run_program(const Arguments& arguments);

}  // namespace sogtest
