#include <csignal>

#include <fcntl.h>
#include <unistd.h>

#include "cli/program.h"

int main(int argc, char** argv) {
  // A closed pipe or a file size limit then fails the write, which is reported, with its exit code.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The number of a closed standard stream would go to a file or socket, and its text with it.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  return static_cast<int>(sogtest::run_program({argv + 1, argv + argc}));
}
