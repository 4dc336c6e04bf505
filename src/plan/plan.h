#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/action.h"
#include "model/model.h"
#include "support/budget.h"

namespace sogtest {

using Cost = std::int64_t;

enum class Method : std::uint8_t {
  automatic,  ///< The cheapest means that works for each target, with the SOG behind them.
  sog,        ///< The SOG alone settles every target.
};

enum class Criterion : std::uint8_t { transitions, states, pairs, requirements, inputs, complete };

/// Indexed by Criterion.
constexpr std::array<const char*, 6> criterion_names{"transitions",  "states", "pairs",
                                                     "requirements", "inputs", "complete"};

struct PlanOptions {
  Method method = Method::automatic;
  /// Patterns for the observable transitions; the structural set if empty.
  std::vector<std::string> observe;
  /// Patterns for the targets to cover; all of them if this and `reach` are empty.
  std::vector<std::string> target;
  std::vector<std::string> exclude;
  /// Patterns for transitions that must never fire.
  std::vector<std::string> avoid;
  /// Conditions on the marking, states of an automaton, or "deadlock": one more target each.
  std::vector<std::string> reach;
  Cost reset_cost = 1;
  std::optional<std::size_t> max_length;
  /// Scales the work spent on shortening; 0 spends none beyond the first tour.
  std::int64_t effort = 10;
  std::uint64_t seed = 1;
  Criterion criterion = Criterion::transitions;
  /// For `complete`: how many more states than the minimal machine an implementation may have.
  std::size_t extra_states = 0;
  /// Long tests are cut up until there are this many, so that they can run side by side.
  std::size_t min_tests = 1;

  // These two are for adding to a suite, and are not recorded in it.
  /// For each target of the criterion, whether to cover it; in place of `target` and `exclude`.
  std::optional<std::vector<bool>> wanted;
  /// For `complete`: tests that run anyway. The plan holds only what they leave to be shown.
  std::vector<Path> given;

  bool asks_for_sog() const { return method == Method::sog || !observe.empty(); }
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
  /// For `complete`: every faulty implementation with at most this many states fails.
  std::optional<std::size_t> max_states;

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

/// Covers every target that it can, and proves the others dead. A spent budget is reported in the
/// coverage. Throws InputError if the options do not fit the model. Only the criteria `inputs` and
/// `complete` need the actions.
Plan plan_suite(const Model& model, const PlanOptions& options, Budget& budget,
                const Actions& actions = {});

/// Throws InputError if the criterion does not go with the model or the other options.
void check_options(const Model& model, const Actions& actions, const PlanOptions& options);

/// Why the criterion has nothing to cover in the model, if that is plain to see.
std::optional<std::string> why_no_targets(const Model& model, const Actions& actions,
                                          Criterion criterion);

/// Whether the model is a net, or can be read as one.
bool suits_sog(const Model& model);

}  // namespace sogtest
