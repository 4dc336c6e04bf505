#pragma once

#include <cstdint>

namespace sogtest::option_limits {

// The most that the planner takes, whether from the command line or from a stored suite.
constexpr std::int64_t reset_cost = 1'000'000;
constexpr std::int64_t max_length = INT32_MAX;
constexpr std::int64_t min_tests = 100'000;
constexpr std::int64_t effort = 100'000;
constexpr std::int64_t extra_states = 16;

}  // namespace sogtest::option_limits
