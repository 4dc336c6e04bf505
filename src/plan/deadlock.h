#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/ledger.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest {

/// A marking in which no transition of the model is enabled, or why there is none to be had.
struct Deadlock {
  std::optional<Path> path;
  /// No path to a deadlock is shorter than this.
  std::size_t least_length = 0;
  /// Guards that the end of the path meets, and that only deadlocks meet.
  std::vector<Effect> guards;

  std::optional<Proof> proof;
  std::optional<std::string> obstacle;  ///< Set if there is neither a path nor a proof.
};

/// Looks for a deadlock while firing only the transitions in `allowed`.
Deadlock find_deadlock(const PetriNet& model, const std::vector<TransitionId>& allowed,
                       Method method, Budget& budget, Random& random);

}  // namespace sogtest
