#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plan/plan.h"
#include "suite/actions.h"

namespace sogtest {

/// A model, with what its labels mean on the wire: the oracle of every test.
struct Specification {
  std::shared_ptr<const Model> model;
  Actions actions;

  const Action& action(TransitionId transition) const { return actions[model->label(transition)]; }
};

/// One concrete step of a test. It borrows its message from the specification.
struct Step {
  enum class Kind : std::uint8_t { send, expect, quiet };
  Kind kind;
  std::string_view message;
  bool operator==(const Step&) const = default;
};

std::vector<Step> steps_of(const Specification& specification, const Path& path);

/// A self-contained test suite.
struct Suite {
  Specification specification;
  PlanOptions options;
  Plan plan;
  std::vector<std::string> test_ids;  ///< One for each path of the plan.

  Cost cost() const { return cost_of(plan.paths, options.reset_cost); }
  bool is_optimal() const { return cost() == plan.lower_bound; }
};

/// Names the tests, after firing each on the plain model. A path that does not fire is a fault of
/// the planner, and throws std::logic_error.
Suite make_suite(Specification specification, PlanOptions options, Plan plan);

/// The position of the first transition that cannot fire from the initial state, if there is one.
std::optional<std::size_t> first_blocked_step(Execution& execution, const Path& path);

}  // namespace sogtest
