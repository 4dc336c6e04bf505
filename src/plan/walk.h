#pragma once

#include <optional>
#include <vector>

#include "model/net_execution.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

/// A run that owes each transition some firings, and finds an enabled one that is owed in constant
/// time. It offers the most recently enabled first, so that it finishes what it has begun.
class Walk {
 public:
  /// Of the transitions that one step enables, those with the highest `urgency` are offered first.
  Walk(const Net& net, PerTransition<std::int64_t> owed, Budget& budget, Random& random,
       PerTransition<std::uint32_t> urgency = {});

  const NetExecution& run() const { return run_; }

  const Path& path() const { return path_; }
  const PerTransition<std::int64_t>& owed() const { return owed_; }
  bool is_owed(TransitionId transition) const { return owed_[transition] > 0; }

  void fire(TransitionId transition);
  std::optional<TransitionId> owed_and_enabled();
  /// Returns the path so far, and starts anew.
  Path restart();

 private:
  void offer(std::span<const TransitionId> transitions);

  NetExecution run_;
  Budget* budget_;
  Random* random_;
  PerTransition<std::int64_t> owed_;
  PerTransition<std::uint32_t> urgency_;
  std::vector<TransitionId> offers_;
  std::vector<TransitionId> initial_offers_;
  Path path_;
};

}  // namespace sogtest
