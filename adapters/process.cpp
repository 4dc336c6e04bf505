#include "adapters/process.h"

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

namespace sogtest {
namespace {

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
/// closes, and the watcher stops the group. The command comes as an argument, never as script text.
constexpr int lifeline_number = 3;
constexpr const char* launcher =
    "(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 2; kill -KILL 0) </dev/null >/dev/null 2>&1 "
    "&"
    " exec /bin/sh -c \"$1\" 3<&-";

class ChildLink final : public StreamLink {
 public:
  ChildLink(const std::string& command, Duration stall_timeout, Pipe input = {}, Pipe output = {})
      : StreamLink(stall_timeout),
        process_(command, input.reader.number(), output.writer.number()) {
    fcntl(input.writer.number(), F_SETFL, O_NONBLOCK);
    add(std::move(output.reader), std::move(input.writer));
  }

 private:
  Process process_;
};

}  // namespace

Process::Process(const std::string& command, int input, int output) {
  Pipe lifeline;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (input >= 0) posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  if (input < 0) posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, output >= 0 ? output : STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, lifeline.reader.number(), lifeline_number);
  // A socket of ours that stayed open in the child would never look closed to the system.
  posix_spawn_file_actions_addclosefrom_np(&files, lifeline_number + 1);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::array<std::string, 5> words{"sh", "-c", launcher, "sh", command};
  std::array<char*, 6> arguments{words[0].data(), words[1].data(), words[2].data(),
                                 words[3].data(), words[4].data(), nullptr};
  const int error = posix_spawn(&id_, "/bin/sh", &files, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) fail(error);
  lifeline_ = std::move(lifeline.writer);
}

Process::~Process() {
  constexpr auto grace = std::chrono::seconds(2);
  const auto deadline = std::chrono::steady_clock::now() + grace;
  kill(-id_, SIGTERM);
  while (!has_ended() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  kill(-id_, SIGKILL);
  succeeds();
}

bool Process::has_ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) != 0) status_ = status;
  return status_.has_value();
}

bool Process::succeeds() {
  if (!status_) waitpid(id_, &status_.emplace(), 0);
  return status_ == 0;
}

std::unique_ptr<Link> link_to_child(const std::string& command, Duration stall_timeout) {
  return std::make_unique<ChildLink>(command, stall_timeout);
}

std::unique_ptr<Link> link_to_parent() {
  auto link = std::make_unique<StreamLink>(std::chrono::hours(1));
  link->add(Descriptor(dup(STDIN_FILENO)), Descriptor(dup(STDOUT_FILENO)));
  return link;
}

}  // namespace sogtest
