#include "conformance/test_runner.h"

#include "support/errors.h"

namespace sogtest {

TestRunner::TestRunner(const Moves& moves, const Connector& connect, Duration timeout,
                       const TransitionSet& known_failures, std::vector<TransitionId> avoided)
    : specification_(&moves.wire().specification()),
      connect_(&connect),
      timeout_(timeout),
      known_failures_(&known_failures),
      avoided_(std::move(avoided)),
      session_(moves, connect, timeout),
      pilot_(session_, moves.wire(), 1) {}

/// A question is judged like any other exchange: as the one step of a model of its own.
TestResult TestRunner::ask(const Test& test, const Symbols& word) const {
  const Specification question = Language(*specification_).asking(word);
  const Path path{TransitionId{}};
  const Wire wire(question);
  const Moves moves(wire);
  const TransitionSet none(path.size());
  TestResult result = TestRunner(moves, *connect_, timeout_, none).run({test.id, path}, path, 1);
  result.unreached.clear();
  for (Failure& failure : result.failures) {
    failure.path.clear();
    failure.transition.reset();
  }
  return result;
}

Session::Outcome TestRunner::first_attempt(const Test& test) {
  const Outcome begun = session_.begin();
  // The tracker lists the initial state first.
  return begun == Outcome::as_planned ? pilot_.follow(test.path, 0, test.arguments) : begun;
}

/// Steers for as long as a target is in reach, and then ends the session. `is_stuck` says that
/// there was no way to any target even from where it started.
Session::Outcome TestRunner::pursue(Outcome outcome, bool& is_stuck) {
  while (Session::can_go_on(outcome) && !pilot_.wanted().empty()) {
    const std::optional<Outcome> next = pilot_.steer();
    if (!next) break;
    outcome = *next;
    is_stuck = false;
  }
  return Session::can_go_on(outcome) ? session_.end() : outcome;
}

void TestRunner::note_failure(TestResult& result) {
  Failure failure = session_.failure();
  failure.is_known = failure.transition && known_failures_->contains(*failure.transition);
  if (std::ranges::find(result.failures, failure.transition, &Failure::transition) !=
      result.failures.end())
    return;
  if (failure.transition) {
    pilot_.navigator().avoid(*failure.transition);
    pilot_.give_up(*failure.transition);
  }
  result.failures.push_back(std::move(failure));
}

TestResult TestRunner::run(const Test& test, std::span<const TransitionId> targets,
                           std::size_t max_failures) {
  constexpr int max_attempts = 100;
  constexpr int max_fruitless_doubts = 10;
  if (test.question) return ask(test, *test.question);
  const auto start = std::chrono::steady_clock::now();
  TestResult result{.id = test.id};
  pilot_.reseed(1);
  pilot_.want(targets, max_attempts);
  pilot_.navigator().avoid_nothing();
  for (const TransitionId transition : avoided_) pilot_.navigator().avoid(transition);
  std::string doubt;
  try {
    int doubts = 0;
    for (bool is_first = true, is_stuck = false;
         is_first || (!pilot_.wanted().empty() && !is_stuck); is_first = false) {
      const std::size_t wanted = pilot_.wanted().size();
      is_stuck = !is_first;
      const Outcome outcome = pursue(is_first ? first_attempt(test) : session_.begin(), is_stuck);
      if (outcome == Outcome::as_planned && pilot_.wanted().empty() && pilot_.given_up().empty())
        doubt.clear();
      if (outcome == Outcome::as_planned) continue;
      if (outcome == Outcome::failed) note_failure(result);
      if (outcome == Outcome::unsure) doubt = session_.doubt();
      session_.abandon();
      doubts = outcome == Outcome::unsure && pilot_.wanted().size() == wanted ? doubts + 1 : 0;
      const auto failures = std::ranges::count(result.failures, false, &Failure::is_known);
      if (doubts == max_fruitless_doubts || static_cast<std::size_t>(failures) >= max_failures)
        break;
    }
  } catch (const EnvironmentError& error) {
    if (result.failures.empty()) result.verdict = Verdict::not_run;
    doubt = error.what();
  }
  conclude(result, doubt);
  result.seconds = seconds_of(std::chrono::steady_clock::now() - start);
  return result;
}

void TestRunner::conclude(TestResult& result, const std::string& doubt) {
  result.unreached = pilot_.given_up();
  std::ranges::copy(pilot_.wanted(), std::back_inserter(result.unreached));
  std::erase_if(result.unreached, [&](TransitionId t) { return pilot_.navigator().is_avoided(t); });
  std::ranges::sort(result.unreached);
  if (result.verdict == Verdict::not_run) {
    result.reason = doubt;
  } else if (!result.failures.empty()) {
    result.verdict = std::ranges::all_of(result.failures, &Failure::is_known)
                         ? Verdict::known_failure
                         : Verdict::fail;
    result.reason = doubt;
  } else if (!result.unreached.empty() || !doubt.empty()) {
    result.verdict = Verdict::inconclusive;
    result.reason =
        doubt.empty() ? "the system kept taking other ways that the model allows" : doubt;
  }
}

}  // namespace sogtest
