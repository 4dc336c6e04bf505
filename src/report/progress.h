#pragma once

#include <string>

namespace sogtest {

/// One line on standard error that shows what a long run is doing, if that is a terminal.
/// It is wiped when this is destroyed.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const std::string& stage, double seconds);

 private:
  double shown_at_ = 0;
};

}  // namespace sogtest
