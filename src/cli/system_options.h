#pragma once

#include <memory>
#include <optional>
#include <string>

#include "adapters/system.h"
#include "cli/command_line.h"
#include "conformance/replay.h"

namespace sogtest {

/// The options that say how to reach a system under test, and how long to wait for it.
class SystemOptions {
 public:
  explicit SystemOptions(CommandLine& line);

  /// Throws InputError if the options do not fit each other or the bindings.
  std::unique_ptr<System> open(const Bindings& bindings) const;
  TestingOptions testing() const;
  /// A shell command that replays a suite against the same system in the same way.
  std::string replay_command(const std::string& suite_path) const;

 private:
  static constexpr double default_timeout = 2;
  static constexpr double default_connect_timeout = 5;
  static constexpr double default_reset_timeout = 600;

  std::optional<std::string> connect_;
  std::optional<std::string> listen_;
  std::optional<std::string> stdio_;
  std::optional<std::string> torx_;
  std::optional<std::string> start_;
  std::optional<std::string> reset_;
  double timeout_ = default_timeout;
  double connect_timeout_ = default_connect_timeout;
  double reset_timeout_ = default_reset_timeout;
  bool keeps_marks_ = false;
};

void add_marks_option(CommandLine& line, bool& keeps_marks);

/// One word for a POSIX shell.
std::string shell_word(const std::string& text);

}  // namespace sogtest
