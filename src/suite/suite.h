#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/plan.h"
#include "suite/actions.h"
#include "suite/arguments.h"
#include "suite/words.h"

namespace sogtest {

struct Test {
  std::string id;
  Path path;
  TestArguments arguments;
  /// If set, the path is empty, and the test asks whether the system accepts this word.
  std::optional<Symbols> question;
  /// Whether it was added on purpose, beyond what the criterion asks for.
  bool is_extra = false;
};

/// A self-contained test suite.
struct Suite {
  Specification specification;
  PlanOptions options;
  Coverage coverage;
  Cost lower_bound = 0;
  std::vector<Test> tests;

  /// Fired transitions, in all tests.
  Cost length() const;
  Cost cost() const { return length() + options.reset_cost * std::ssize(tests); }
  bool is_optimal() const { return cost() == lower_bound; }
};

/// Gives the plan's paths values for their parameters, and adds steps wherever a label fires too
/// seldom to use them all.
Suite make_suite(Specification specification, PlanOptions options, Plan plan);

/// Names the tests that have no id, after firing each on the plain model. A path that does not fire
/// is a fault of whoever planned it, and throws std::logic_error.
void check_and_name_tests(Suite& suite);

/// Adds extra tests, and checks and names them.
void add_tests(Suite& suite, std::vector<Test> tests);

/// The position of the first transition that cannot fire from the initial state, if there is one.
std::optional<std::size_t> first_blocked_step(Execution& execution, const Path& path);

}  // namespace sogtest
