#pragma once

#include "conformance/pilot.h"
#include "suite/suite.h"

namespace sogtest {

/// Runs tests one after another on one session.
class TestRunner {
 public:
  /// The moves, the connector and `known_failures` must outlive this. No new plan fires an avoided
  /// transition.
  TestRunner(const Moves& moves, const Connector& connect, Duration timeout,
             const TransitionSet& known_failures, std::vector<TransitionId> avoided = {});

  /// Follows the test's path. Where the system goes another allowed way or fails, it plans again
  /// for the `targets` that are left, until it has seen `max_failures` that are not known.
  TestResult run(const Test& test, std::span<const TransitionId> targets, std::size_t max_failures);

  const TransitionSet& proved() { return session_.tracker().proved(); }

 private:
  using Outcome = Session::Outcome;

  TestResult ask(const Test& test, const Symbols& word) const;
  Outcome first_attempt(const Test& test);
  Outcome pursue(Outcome outcome, bool& is_stuck);
  void note_failure(TestResult& result);
  void conclude(TestResult& result, const std::string& doubt);

  const Specification* specification_;
  const Connector* connect_;
  Duration timeout_;
  const TransitionSet* known_failures_;
  std::vector<TransitionId> avoided_;
  Session session_;
  Pilot pilot_;
};

}  // namespace sogtest
