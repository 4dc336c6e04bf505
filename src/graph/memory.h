#pragma once

#include <cstddef>

#include "support/budget.h"

namespace sogtest {

/// Throws MemoryLimitReached if a suite of so many steps could not be written within the limit.
inline void check_suite_size(std::size_t steps, const Budget& budget) {
  constexpr std::size_t bytes_for_a_step = 200;
  if (steps > budget.memory_limit() / bytes_for_a_step) budget.exceed_memory();
}

}  // namespace sogtest
