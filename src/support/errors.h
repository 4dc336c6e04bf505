#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace sogtest {

/// Bad usage or bad input: the user can fix it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const std::string& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

/// The machine or the network failed: no connection, no disk space.
class EnvironmentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A budget is spent. Whoever catches it keeps what was found, and reports the cause.
class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class TimeLimitReached : public LimitReached {
 public:
  using LimitReached::LimitReached;
};

class MemoryLimitReached : public LimitReached {
 public:
  using LimitReached::LimitReached;
};

}  // namespace sogtest
