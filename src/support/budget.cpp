#include "support/budget.h"

#include <fmt/core.h>

#include "support/duration.h"
#include "support/errors.h"

namespace sogtest {

Budget::Budget(Limits limits, Progress progress)
    : limits_(limits), progress_(std::move(progress)) {}

void Budget::poll() {
  constexpr Work work_between_polls = 20'000;
  const double elapsed = seconds_of(std::chrono::steady_clock::now() - start_);
  if (elapsed >= limits_.seconds * share_) {
    time_out_ = fmt::format("the time limit of {:g} s was reached", limits_.seconds);
    throw TimeLimitReached(*time_out_);
  }
  if (progress_) progress_(stage_, elapsed);
  next_poll_ = spent_ + work_between_polls;
}

void Budget::exceed_memory() const {
  throw MemoryLimitReached(fmt::format("the memory limit of {} MB was reached", limits_.megabytes));
}

}  // namespace sogtest
