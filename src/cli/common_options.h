#pragma once

#include <optional>
#include <string>

#include "cli/command_line.h"
#include "formats/read_options.h"
#include "report/progress.h"
#include "suite/suite.h"
#include "support/budget.h"
#include "support/errors.h"

namespace sogtest {

/// What a suite recorded does not apply to today's model.
class Misfit : public InputError {
 public:
  using InputError::InputError;
};

/// The MODEL operand, and the options that say how to read it.
class ModelOptions {
 public:
  /// Whether the command takes `--inputs`, `--outputs` and `--internal`.
  enum class Overrides : std::uint8_t { offered, none };

  explicit ModelOptions(CommandLine& line, Overrides overrides = Overrides::offered);
  void offer_bindings(CommandLine& line);
  Specification load() const;
  Specification specify(std::shared_ptr<const Model> model) const;
  /// Reads the model as an earlier version was read, and with its bindings, wherever the options
  /// say nothing else. Throws Misfit if those no longer apply.
  Specification load_like(const Specification& earlier) const;
  /// The SUITE operand that follows MODEL, as `load_suite` gives it. Refuses the two swapped.
  Source load_suite(const std::string& path) const;
  const std::optional<std::string>& bindings_path() const { return bindings_path_; }
  const ReadOptions& read_options() const { return reading_.file; }
  const std::string& path() const { return path_; }
  /// Refuses an output file as `check_output` does, for each file that is read.
  void check_output(const std::optional<std::string>& output) const;

 private:
  std::string path_;
  Reading reading_;
  std::optional<std::string> bindings_path_;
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

/// The file that is to be read as a suite. Refuses a model in its place, by saying so.
Source load_suite(const std::string& path);

/// Refuses, before any long work, an output file that has no folder or that is the input.
void check_output(const std::optional<std::string>& output, const std::string& input);

/// The same for several files, and refuses one name for two outputs.
void check_outputs(const std::vector<std::optional<std::string>>& outputs,
                   const std::vector<std::string>& inputs);

/// Writes a command's result to its `-o` file, or else to standard output.
void write_result(const std::optional<std::string>& output, std::string_view text);

}  // namespace sogtest
