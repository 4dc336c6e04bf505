#pragma once

#include <chrono>

namespace sogtest {

using Duration = std::chrono::microseconds;

inline Duration duration_of(double seconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

inline double seconds_of(std::chrono::duration<double> duration) {
  return duration.count();
}

}  // namespace sogtest
