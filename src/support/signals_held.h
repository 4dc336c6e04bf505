#pragma once

#include <csignal>

namespace sogtest {

/// Holds back the signals that would end the program while temporary files exist, so that Ctrl-C
/// cannot strand them. One that came meanwhile takes effect when this is destroyed.
class SignalsHeld {
 public:
  SignalsHeld();
  ~SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;

  bool is_one_waiting() const;

 private:
  sigset_t held_{};
  sigset_t before_{};
};

}  // namespace sogtest
