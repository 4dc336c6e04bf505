#pragma once

#include <optional>
#include <string>

#include "cli/common_options.h"
#include "exports/export.h"

namespace sogtest {

/// `-o`, `--format`, and the options of the formats.
class SuiteOutput {
 public:
  SuiteOutput(CommandLine& line, const char* format_help);

  bool has_format() const { return format_.has_value(); }
  /// The JSON file to write; nothing for standard output, or for another format.
  std::optional<std::string> file() const { return is_json() ? path_ : std::nullopt; }
  /// Refuses options that do not fit, before any long work.
  void prepare(bool has_json_summary);
  /// An export gets a time limit of its own, as a suite that the limit cut short is still written.
  void write(const Suite& suite, const LimitOptions& limits);

  /// What was written, and the notes on it. Both say nothing of a JSON suite.
  std::string describe() const;
  void write_summary(JsonWriter& json) const;

 private:
  bool is_json() const { return format_.value_or(SuiteFormat::json) == SuiteFormat::json; }

  std::optional<std::string> path_;
  std::optional<SuiteFormat> format_;
  std::optional<std::string> address_;
  std::optional<double> timeout_;
  ExportOptions options_;
  std::optional<OutputFolder> folder_;
  ExportSummary summary_;
};

}  // namespace sogtest
