#pragma once

#include <functional>
#include <string>
#include <vector>

#include "conformance/link.h"
#include "conformance/results.h"
#include "suite/suite.h"

namespace sogtest {

struct TestingOptions {
  /// How long the system may take to answer; a longer wait counts as silence.
  Duration timeout = std::chrono::seconds(2);
  bool keeps_marks = false;
};

struct ReplayOptions : TestingOptions {
  /// The positions in the suite of the tests to run.
  std::vector<std::size_t> tests;
  std::vector<TransitionId> known_failures;
  std::size_t jobs = 1;
  /// A test stops after this many failures that are not known.
  std::size_t max_failures = 10;
};

/// Part `index` of `count`, from 1: parts are disjoint, and about equal in steps.
std::vector<std::size_t> shard_of(const Suite& suite, std::size_t index, std::size_t count);

/// Runs tests, each from a reset, and judges them by the model. Once no connection can be had, the
/// rest are `not_run`. At the end each test that failed runs once more, alone.
/// `on_result` sees each test as it ends, from one thread at a time.
RunResult replay(const Suite& suite, const Connector& connect, const ReplayOptions& options,
                 const std::function<void(const TestResult&)>& on_result);

}  // namespace sogtest
