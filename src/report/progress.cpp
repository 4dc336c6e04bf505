#include "report/progress.h"

#include <iostream>

#include <fmt/core.h>
#include <unistd.h>

namespace sogtest {

constexpr const char* wipe_line = "\r\x1b[K";

ProgressLine::~ProgressLine() {
  if (shown_at_ > 0) std::cerr << wipe_line;
}

void ProgressLine::show(const std::string& stage, double seconds) {
  constexpr double seconds_between_updates = 0.5;
  if (seconds < shown_at_ + seconds_between_updates || isatty(STDERR_FILENO) == 0) return;
  shown_at_ = seconds;
  std::cerr << fmt::format("{}{:.0f} s: {}", wipe_line, seconds, stage);
}

}  // namespace sogtest
