#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <sys/types.h>

#include "adapters/stream_link.h"

namespace sogtest {

/// Where a command runs, if not where sogtest does.
struct Surroundings {
  std::filesystem::path folder;
  std::vector<std::string> variables;  ///< As `NAME=value`, beside sogtest's own.
};

/// A shell command in a process group of its own. The whole group is stopped when this is
/// destroyed, and also if sogtest dies. Throws EnvironmentError.
class Process {
 public:
  /// By default it reads nothing, and its output joins sogtest's messages.
  explicit Process(const std::string& command, int input = -1, int output = -1,
                   const Surroundings& surroundings = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// How the command ended, as `waitpid` says it; nothing if it is still running after that long.
  std::optional<int> status_within(Duration patience);
  bool has_ended() { return status_within(Duration::zero()).has_value(); }

 private:
  pid_t id_ = -1;
  std::optional<int> status_;
  Descriptor lifeline_;
};

/// Such as "exit code 1" or "Segmentation fault", for a status that `waitpid` gave.
std::string describe_status(int status);

struct Filtered {
  std::optional<int> status;  ///< Unset if the command did not end in time.
  std::string output;         ///< Its first lines.
};

/// Runs a command to its end, with this on its standard input.
Filtered run_filter(const std::string& command, const Surroundings& surroundings,
                    std::string_view input, Duration timeout);

/// Starts the command, and talks to it over its standard input and output.
std::unique_ptr<Link> link_to_child(const std::string& command, Duration stall_timeout);

/// sogtest's own standard input and output. Sending throws EnvironmentError if it fails.
std::unique_ptr<Link> link_to_parent();

}  // namespace sogtest
