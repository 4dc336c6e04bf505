#pragma once

#include <cstddef>
#include <functional>

namespace sogtest {

/// Runs `job` on a stack of the given size, and passes on whatever it throws.
void run_on_large_stack(std::size_t bytes, const std::function<void()>& job);

}  // namespace sogtest
