#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/model.h"
#include "support/budget.h"

namespace sogtest {

using Cost = std::int64_t;

enum class Method : std::uint8_t {
  automatic,  ///< The cheapest means that works for each target, with the SOG behind them.
  sog,        ///< The SOG alone settles every target.
};

struct PlanOptions {
  Method method = Method::automatic;
  /// Patterns for the observable transitions; the structural set if empty.
  std::vector<std::string> observe;
  /// Patterns for the transitions to cover; all of them if this and `reach` are empty.
  std::vector<std::string> target;
  std::vector<std::string> exclude;
  /// Patterns for transitions that must never fire.
  std::vector<std::string> avoid;
  /// Conditions on the marking, or "deadlock": one more target each.
  std::vector<std::string> reach;
  Cost reset_cost = 1;
  std::optional<std::size_t> max_length;
  /// Scales the work spent on shortening; 0 spends none beyond the first tour.
  std::int64_t effort = 10;
  std::uint64_t seed = 1;
};

struct DeadTarget {
  std::string id;
  std::string proof;   ///< The method, such as "state-equation".
  std::string reason;  ///< The argument, in the model's terms.
};

struct Coverage {
  std::string criterion = "transitions";
  std::size_t covered = 0;
  std::vector<DeadTarget> dead;
  std::vector<std::string> unknown;
  /// Why the run is incomplete, one sentence for each cause; empty if it is complete.
  std::vector<std::string> limits;

  std::size_t targets() const { return covered + dead.size() + unknown.size(); }
  bool is_complete() const { return unknown.empty() && limits.empty(); }
};

/// Abstract paths that cover a model, each starting from the initial state.
struct Plan {
  std::vector<Path> paths;
  Coverage coverage;
  /// No suite that covers the same targets under the same options costs less.
  Cost lower_bound = 0;
};

/// Fired transitions, plus `reset_cost` for each path.
Cost cost_of(const std::vector<Path>& paths, Cost reset_cost);

/// Covers every target that it can, and proves the others dead. A spent budget is reported in the
/// coverage. Throws InputError if the options do not fit the model.
Plan plan_suite(const Model& model, const PlanOptions& options, Budget& budget);

}  // namespace sogtest
