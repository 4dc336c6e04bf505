#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "suite/arguments.h"

namespace sogtest {

enum class Verdict : std::uint8_t { pass, fail, known_failure, inconclusive, not_run };

/// An observation that the model does not allow.
struct Failure {
  std::string reason;  ///< What came, and what was allowed.
  /// The last events before it, and how many came before those.
  std::vector<std::string> trace;
  std::size_t earlier_events = 0;

  /// One way in which the model explains the events before it.
  Path path;
  TestArguments arguments;
  /// The transition whose response was due, or else the last one; none if nothing had fired.
  std::optional<TransitionId> transition;

  bool is_known = false;
  /// How long a missing answer took, if it came after all.
  std::optional<Duration> late_by;
  /// Whether the test failed again with no other test running; unset if that was not tried.
  std::optional<bool> fails_alone;
};

struct TestResult {
  std::string id;
  Verdict verdict = Verdict::pass;
  std::vector<Failure> failures;
  /// Why targets were not reached, or why the test did not run.
  std::string reason;
  std::vector<TransitionId> unreached;
  double seconds = 0;
};

struct RunResult {
  std::vector<TestResult> tests;
  /// The transitions that the tests aim at, split by whether the observations prove that they
  /// fired.
  std::vector<TransitionId> proved;
  std::vector<TransitionId> unproved;

  std::size_t count(Verdict verdict) const {
    return static_cast<std::size_t>(std::ranges::count(tests, verdict, &TestResult::verdict));
  }
};

}  // namespace sogtest
