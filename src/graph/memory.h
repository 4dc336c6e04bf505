#pragma once

#include <cstddef>

#include "support/budget.h"

namespace sogtest {

/// Work on explicit states runs beside no diagram and no search, so it has all their shares.
inline std::size_t memory_limit(const Budget& budget) {
  return budget.bytes_for_nodes() + budget.bytes_for_caches() + 2 * budget.bytes_for_search();
}

/// Throws MemoryLimitReached if a suite of so many steps could not be written within the limit.
inline void check_suite_size(std::size_t steps, const Budget& budget) {
  constexpr std::size_t bytes_for_a_step = 200;
  if (steps > memory_limit(budget) / bytes_for_a_step) budget.exceed_memory();
}

}  // namespace sogtest
