#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/petri_net.h"
#include "plan/plan.h"
#include "support/budget.h"

namespace sogtest {

/// Targets of a net that are not its transitions: each is met in any marking that fits its guards.
struct NetTargets {
  /// The net with places added that the guards read. They hold no transition back.
  std::optional<PetriNet> observed;
  std::vector<std::string> names;
  std::vector<std::vector<Effect>> guards;
};

/// Each place holds a token.
NetTargets place_targets(const PetriNet& model);

/// For each transition `t` that adds to a place `p`, and each other `u` that needs tokens in it:
/// `u` fires after `t`, and no transition between them adds to `p` without needing it.
/// Throws MemoryLimitReached.
NetTargets pair_targets(const PetriNet& model, const Budget& budget);

}  // namespace sogtest
