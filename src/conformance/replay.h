#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "conformance/connection.h"
#include "suite/suite.h"

namespace sogtest {

enum class Verdict : std::uint8_t { pass, fail, inconclusive, not_run };

struct TestResult {
  std::string id;
  Verdict verdict = Verdict::pass;
  std::string reason;             ///< Why it did not pass.
  std::size_t event_count = 0;    ///< Messages and silences, in all.
  std::deque<std::string> trace;  ///< The last few of them.
  double seconds = 0;
};

struct RunResult {
  std::vector<TestResult> tests;

  std::size_t count(Verdict verdict) const;
};

struct ReplayOptions {
  /// How long the system may take to answer; a longer wait counts as silence.
  Duration timeout = std::chrono::seconds(2);
};

/// Runs each test on a new connection, and judges it by the model. Once no connection can be had,
/// the remaining tests are `not_run`.
RunResult replay(const Suite& suite, const Connector& connect, const ReplayOptions& options,
                 const std::function<void(const TestResult&)>& on_result);

}  // namespace sogtest
