#include <csignal>

#include "cli/program.h"

int main(int argc, char** argv) {
  // A closed pipe or a file size limit then fails the write, which is reported, with its exit code.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(sogtest::run_program({argv + 1, argv + argc}));
}
