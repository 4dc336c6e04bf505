#pragma once

#include <optional>
#include <string>

#include "cli/command_line.h"
#include "report/progress.h"
#include "suite/suite.h"
#include "support/budget.h"

namespace sogtest {

/// The MODEL operand, and the options that say how to read it.
class ModelOptions {
 public:
  explicit ModelOptions(CommandLine& line);
  Specification load() const;
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  LabelOverrides overrides_;
};

/// `--time-limit` and `--memory-limit`.
class LimitOptions {
 public:
  explicit LimitOptions(CommandLine& line);
  /// Starts the clock. The progress line must outlive the budget.
  Budget start(ProgressLine& progress) const;

 private:
  Limits limits_;
};

void add_seed_option(CommandLine& line, std::uint64_t& seed);
void add_observe_option(CommandLine& line, std::vector<std::string>& patterns);
void add_json_option(CommandLine& line, bool& json);

/// Refuses, before any long work, an output file that has no folder or that is the input.
void check_output(const std::optional<std::string>& output, const std::string& input);

}  // namespace sogtest
