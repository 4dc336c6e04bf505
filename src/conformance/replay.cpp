#include "conformance/replay.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "conformance/tracker.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

constexpr std::size_t traced_events = 20;
/// Allowed outputs that the test does not ask for; past this many in a row it stops waiting.
constexpr std::size_t max_stray_outputs = 10'000;

std::string describe(const Allowed& allowed) {
  constexpr std::size_t listed = 8;
  std::vector<std::string> choices;
  for (const std::string& output : allowed.outputs) {
    if (choices.size() < listed) choices.push_back(quote(output));
  }
  if (allowed.outputs.size() > listed) {
    choices.push_back(count_of(allowed.outputs.size() - listed, "other output"));
  }
  if (allowed.silence) choices.emplace_back("silence");
  return fmt::format("{}", fmt::join(choices, " or "));
}

/// One test on one connection. Each member returns whether the test can go on.
class TestRun {
 public:
  TestRun(Tracker& tracker, Connection& connection, Duration timeout, TestResult& result)
      : tracker_(tracker), connection_(connection), timeout_(timeout), result_(result) {}

  void run(const std::vector<Step>& steps) {
    try {
      tracker_.restart();
      if (std::ranges::all_of(steps, [this](const Step& step) { return perform(step); })) finish();
    } catch (const LimitReached& limit) {
      stop(Verdict::inconclusive, limit.what());
    }
  }

 private:
  bool perform(const Step& step) {
    if (step.kind == Step::Kind::expect) return await(step.message);
    if (step.kind == Step::Kind::quiet) return await_silence();
    record("sent     " + quote(step.message));
    connection_.send(step.message);
    tracker_.sent(step.message);
    return true;
  }

  /// Concurrent outputs may come in any order, so those that come early are kept for their step.
  bool await(std::string_view output) {
    std::size_t& arrived = unclaimed_[std::string(output)];
    for (std::size_t strays = 0; arrived == 0; ++strays) {
      if (strays == max_stray_outputs)
        return diverge("the system kept sending other outputs", output);
      const Observation seen = connection_.receive(timeout_);
      if (!judge(seen)) return false;
      if (seen.kind == Observation::Kind::silence) return diverge("the system fell silent", output);
      ++unclaimed_[seen.message];
    }
    --arrived;
    return true;
  }

  bool await_silence() {
    const Observation seen = connection_.receive(timeout_);
    if (!judge(seen)) return false;
    return seen.kind == Observation::Kind::silence ||
           stop(Verdict::inconclusive, fmt::format("the test waited for silence, but the system "
                                                   "sent {}, which the model also allows",
                                                   quote(seen.message)));
  }

  /// Hangs up and reads what is left, so that an extra output after the last step is seen.
  void finish() {
    connection_.finish_sending();
    for (std::size_t strays = 0; strays < max_stray_outputs; ++strays) {
      const Observation seen = connection_.receive(timeout_);
      if (seen.kind == Observation::Kind::closed || seen.kind == Observation::Kind::silence) return;
      if (!judge(seen)) return;
    }
  }

  bool judge(const Observation& seen) {
    switch (seen.kind) {
      case Observation::Kind::message:
        record("received " + quote(seen.message));
        return tracker_.received(seen.message) || reject("sent " + quote(seen.message));
      case Observation::Kind::silence:
        record("silence");
        return tracker_.heard_silence() ||
               reject(fmt::format("sent nothing for {:g} s",
                                  std::chrono::duration<double>(timeout_).count()));
      case Observation::Kind::closed:
        return reject("closed the connection");
      case Observation::Kind::overlong:
        return reject(fmt::format("sent a line of more than {} bytes", max_message_bytes));
    }
    return false;
  }

  bool reject(const std::string& deed) {
    if (tracker_.left_specification()) {
      return stop(Verdict::inconclusive,
                  fmt::format("the system {}, after an input that may have reached a state that "
                              "does not specify it",
                              deed));
    }
    return stop(Verdict::fail, fmt::format("the system {}, but the model allows only {}", deed,
                                           describe(tracker_.allowed())));
  }

  bool diverge(std::string_view deed, std::string_view awaited) {
    return stop(Verdict::inconclusive,
                fmt::format("the test waited for {}, but {}, which the model also allows",
                            quote(awaited), deed));
  }

  bool stop(Verdict verdict, std::string reason) {
    result_.verdict = verdict;
    result_.reason = std::move(reason);
    return false;
  }

  void record(std::string event) {
    ++result_.event_count;
    result_.trace.push_back(std::move(event));
    if (result_.trace.size() > traced_events) result_.trace.pop_front();
  }

  Tracker& tracker_;
  Connection& connection_;
  Duration timeout_;
  TestResult& result_;
  std::unordered_map<std::string, std::size_t> unclaimed_;
};

}  // namespace

std::size_t RunResult::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(tests, verdict, &TestResult::verdict));
}

RunResult replay(const Suite& suite, const Connector& connect, const ReplayOptions& options,
                 const std::function<void(const TestResult&)>& on_result) {
  RunResult run;
  Tracker tracker(suite.specification);
  try {
    for (const Path& path : suite.plan.paths) {
      const auto start = std::chrono::steady_clock::now();
      TestResult result{.id = suite.test_ids[run.tests.size()]};
      TestRun(tracker, *connect(), options.timeout, result)
          .run(steps_of(suite.specification, path));
      result.seconds =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      on_result(result);
      run.tests.push_back(std::move(result));
    }
  } catch (const EnvironmentError& error) {
    while (run.tests.size() < suite.test_ids.size()) {
      run.tests.push_back({suite.test_ids[run.tests.size()], Verdict::not_run, error.what()});
    }
  }
  return run;
}

}  // namespace sogtest
