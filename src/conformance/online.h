#pragma once

#include <optional>

#include "conformance/replay.h"

namespace sogtest {

struct OnlineOptions : TestingOptions {
  std::optional<std::size_t> steps;
  std::optional<double> seconds;
  /// Stop once this percentage of the model's transitions is proved.
  std::optional<std::size_t> coverage;
  bool walks_at_random = false;
  std::uint64_t seed = 1;
};

struct OnlineResult {
  enum class Stop : std::uint8_t { steps, time, coverage, failure, impasse };

  /// Inconclusive if the run ended before what was asked for was done.
  Verdict verdict = Verdict::pass;
  Stop stop = Stop::steps;
  std::size_t steps = 0;
  std::size_t resets = 0;
  std::vector<TransitionId> proved;
  /// How often a reset was needed because no verdict was possible, and the last reason.
  std::size_t doubts = 0;
  std::string doubt;

  std::optional<Failure> failure;
  /// A suite of one short test that shows the failure.
  std::optional<Suite> reproduction;
};

/// Tests while choosing each step: towards transitions that have not fired, and at random once
/// there are none. It stops at the first failure, and shrinks it. Throws EnvironmentError.
OnlineResult test_online(const Specification& specification, const Connector& connect,
                         const OnlineOptions& options);

}  // namespace sogtest
