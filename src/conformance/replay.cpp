#include "conformance/replay.h"

#include <future>
#include <mutex>
#include <numeric>

#include "conformance/test_runner.h"
#include "plan/selection.h"

namespace sogtest {
namespace {

/// A test answers for the transitions that no earlier test of the suite fires, or for all of its
/// own if there are none. That does not depend on which tests run.
std::vector<std::vector<TransitionId>> targets_of(const Suite& suite) {
  TransitionSet taken(suite.specification.model->transition_count());
  std::vector<std::vector<TransitionId>> targets;
  for (const Test& test : suite.tests) {
    std::ranges::copy_if(test.path, std::back_inserter(targets.emplace_back()),
                         [&](TransitionId t) { return taken.insert(t); });
    if (targets.back().empty()) targets.back() = test.path;
  }
  return targets;
}

class Replay {
 public:
  Replay(const Suite& suite, const Connector& connect, const ReplayOptions& options)
      : suite_(suite),
        connect_(connect),
        options_(options),
        wire_(suite.specification, options.keeps_marks),
        moves_(wire_),
        known_(wire_.model().transition_count(), options.known_failures),
        avoided_(select_transitions(wire_.model(), "avoid", suite.options.avoid)),
        proved_(wire_.model().transition_count()),
        targets_(targets_of(suite)),
        run_{std::vector<TestResult>(options.tests.size())} {}

  RunResult run(const std::function<void(const TestResult&)>& on_result) && {
    std::vector<std::future<void>> others;
    for (std::size_t job = 1; job < std::min(options_.jobs, options_.tests.size()); ++job) {
      others.push_back(std::async(std::launch::async, [&] { work(on_result); }));
    }
    work(on_result);
    for (std::future<void>& other : others) other.get();
    rerun_failed_tests();
    sum_up_coverage();
    return std::move(run_);
  }

 private:
  void work(const std::function<void(const TestResult&)>& on_result) {
    TestRunner runner(moves_, connect_, options_.timeout, known_, avoided_);
    std::unique_lock lock(mutex_);
    while (next_ < options_.tests.size()) {
      const std::size_t slot = next_++;
      const std::size_t test = options_.tests[slot];
      if (outage_) {
        run_.tests[slot] = {
            .id = suite_.tests[test].id, .verdict = Verdict::not_run, .reason = *outage_};
        continue;
      }
      lock.unlock();
      TestResult result = runner.run(suite_.tests[test], targets_[test], options_.max_failures);
      lock.lock();
      if (result.verdict == Verdict::not_run) outage_ = result.reason;
      on_result(run_.tests[slot] = std::move(result));
    }
    for (const TransitionId transition : runner.proved()) proved_.insert(transition);
  }

  void rerun_failed_tests() {
    constexpr std::size_t max_reruns = 20;
    std::optional<TestRunner> runner;
    for (std::size_t slot = 0, reruns = 0;
         slot < run_.tests.size() && reruns < max_reruns && !outage_; ++slot) {
      if (run_.tests[slot].verdict != Verdict::fail) continue;
      if (!runner) runner.emplace(moves_, connect_, options_.timeout, known_, avoided_);
      const std::size_t test = options_.tests[slot];
      const Verdict again = runner->run(suite_.tests[test], targets_[test], 1).verdict;
      if (again == Verdict::not_run) return;
      std::ranges::find(run_.tests[slot].failures, false, &Failure::is_known)->fails_alone =
          again == Verdict::fail;
      ++reruns;
    }
  }

  void sum_up_coverage() {
    TransitionSet aimed_at(wire_.model().transition_count());
    for (const std::size_t test : options_.tests) {
      for (const TransitionId transition : suite_.tests[test].path) aimed_at.insert(transition);
    }
    for (const TransitionId transition : wire_.model().transitions()) {
      if (aimed_at.contains(transition))
        (proved_.contains(transition) ? run_.proved : run_.unproved).push_back(transition);
    }
  }

  const Suite& suite_;
  const Connector& connect_;
  const ReplayOptions& options_;
  Wire wire_;
  Moves moves_;
  TransitionSet known_;
  std::vector<TransitionId> avoided_;
  TransitionSet proved_;
  std::vector<std::vector<TransitionId>> targets_;

  std::mutex mutex_;
  RunResult run_;
  std::size_t next_ = 0;
  std::optional<std::string> outage_;
};

}  // namespace

/// The longest test goes to the lightest part, and so on down.
std::vector<std::size_t> shard_of(const Suite& suite, std::size_t index, std::size_t count) {
  std::vector<std::size_t> tests(suite.tests.size());
  std::iota(tests.begin(), tests.end(), 0);
  std::ranges::stable_sort(tests, std::greater(),
                           [&](std::size_t test) { return suite.tests[test].path.size(); });
  std::vector<std::size_t> loads(count);
  std::vector<std::size_t> part;
  for (const std::size_t test : tests) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += 1 + suite.tests[test].path.size();
    if (static_cast<std::size_t>(lightest - loads.begin()) + 1 == index) part.push_back(test);
  }
  std::ranges::sort(part);
  return part;
}

RunResult replay(const Suite& suite, const Connector& connect, const ReplayOptions& options,
                 const std::function<void(const TestResult&)>& on_result) {
  return Replay(suite, connect, options).run(on_result);
}

}  // namespace sogtest
