#include "support/signals_held.h"

#include <algorithm>
#include <array>

namespace sogtest {
namespace {

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

}  // namespace

SignalsHeld::SignalsHeld() {
  sigemptyset(&held_);
  for (const int number : ending_signals) {
    // One that is ignored, as under nohup, would be kept waiting if it were held.
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&held_, number);
  }
  pthread_sigmask(SIG_BLOCK, &held_, &before_);
}

SignalsHeld::~SignalsHeld() {
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

bool SignalsHeld::is_one_waiting() const {
  sigset_t waiting;
  sigpending(&waiting);
  return std::ranges::any_of(ending_signals, [&](int number) {
    return sigismember(&held_, number) == 1 && sigismember(&waiting, number) == 1;
  });
}

}  // namespace sogtest
