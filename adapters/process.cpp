#include "adapters/process.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/errors.h"
#include "support/files.h"

namespace sogtest {
namespace {

constexpr int shell_signal_base = 128;

[[noreturn]] void fail(int error) {
  throw EnvironmentError(fmt::format("cannot start a process: {}", std::strerror(error)));
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail(errno);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
  Descriptor reader;
  Descriptor writer;
};

/// Beside the command runs a watcher that reads a pipe from sogtest. However sogtest ends, the pipe
/// closes, and the watcher stops the group. The command and its variables come as arguments, never
/// as script text.
constexpr int lifeline_number = 3;
constexpr const char* launcher =
    "(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 2; kill -KILL 0) </dev/null >/dev/null 2>&1 "
    "&"
    " script=$1; shift; for variable; do export \"$variable\"; done;"
    " exec /bin/sh -c \"$script\" 3<&-";

/// What a shell would make of the status.
int exit_code_of(int status) {
  return WIFSIGNALED(status) ? shell_signal_base + WTERMSIG(status) : WEXITSTATUS(status);
}

bool is_signal(int exit_code) {
  return exit_code > shell_signal_base && exit_code <= shell_signal_base + SIGSYS;
}

class ChildLink final : public StreamLink {
 public:
  ChildLink(const std::string& command, Duration stall_timeout,
            const Surroundings& surroundings = {}, Pipe input = {}, Pipe output = {})
      : StreamLink(stall_timeout),
        process_(command, input.reader.number(), output.writer.number(), surroundings) {
    fcntl(input.writer.number(), F_SETFL, O_NONBLOCK);
    add(std::move(output.reader), std::move(input.writer));
  }

  /// The end of a child's output is normal only if it did not crash, and could be run at all.
  Observation receive(Duration timeout) override {
    constexpr int not_executable = 126;
    constexpr int not_found = 127;
    Observation seen = StreamLink::receive(timeout);
    const auto status = seen.kind == Observation::Kind::closed
                            ? process_.status_within(std::chrono::milliseconds(200))
                            : std::nullopt;
    if (!status) return seen;
    const int code = exit_code_of(*status);
    if (code == not_executable || code == not_found)
      throw EnvironmentError("the shell cannot run the system's command");
    if (!is_signal(code)) return seen;
    return {Observation::Kind::crashed, 0, describe_status(*status)};
  }

  Process& process() { return process_; }

 private:
  Process process_;
};

/// No verdict hangs on what cannot be delivered, so that is an error, as for any other command.
class ParentLink final : public StreamLink {
 public:
  ParentLink() : StreamLink(std::chrono::hours(1)) { add(Descriptor(dup(STDIN_FILENO))); }
  void send(Channel /*channel*/, std::string_view bytes) override { print(bytes); }
};

}  // namespace

Process::Process(const std::string& command, int input, int output,
                 const Surroundings& surroundings) {
  Pipe lifeline;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (input >= 0) posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  if (input < 0) posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, output >= 0 ? output : STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, lifeline.reader.number(), lifeline_number);
  // A socket of ours that stayed open in the child would never look closed to the system.
  posix_spawn_file_actions_addclosefrom_np(&files, lifeline_number + 1);
  if (!surroundings.folder.empty())
    posix_spawn_file_actions_addchdir_np(&files, surroundings.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> words{"sh", "-c", launcher, "sh", command};
  words.insert(words.end(), surroundings.variables.begin(), surroundings.variables.end());
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const int error = posix_spawn(&id_, "/bin/sh", &files, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) fail(error);
  lifeline_ = std::move(lifeline.writer);
}

Process::~Process() {
  kill(-id_, SIGTERM);
  status_within(std::chrono::seconds(2));
  kill(-id_, SIGKILL);
  if (!status_) waitpid(id_, nullptr, 0);
}

std::optional<int> Process::status_within(Duration patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (int status = 0; !status_; std::this_thread::sleep_for(std::chrono::microseconds(100))) {
    if (waitpid(id_, &status, WNOHANG) != 0) return status_ = status;
    if (std::chrono::steady_clock::now() >= deadline) break;
  }
  return status_;
}

std::string describe_status(int status) {
  const int code = exit_code_of(status);
  return is_signal(code) ? sigdescr_np(code - shell_signal_base)
                         : fmt::format("exit code {}", code);
}

Filtered run_filter(const std::string& command, const Surroundings& surroundings,
                    std::string_view input, Duration timeout) {
  constexpr std::size_t kept_bytes = 4096;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  const auto left = [&] {
    return std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now());
  };
  ChildLink child(command, timeout, surroundings);
  child.send(0, input);
  child.finish_sending();
  Filtered result;
  while (left() > Duration::zero()) {
    const Observation seen = child.StreamLink::receive(left());
    if (seen.kind != Observation::Kind::line) break;
    if (result.output.size() < kept_bytes) result.output += seen.line.substr(0, kept_bytes) + '\n';
  }
  result.status = child.process().status_within(left());
  return result;
}

std::unique_ptr<Link> link_to_child(const std::string& command, Duration stall_timeout) {
  return std::make_unique<ChildLink>(command, stall_timeout);
}

std::unique_ptr<Link> link_to_parent() {
  return std::make_unique<ParentLink>();
}

}  // namespace sogtest
