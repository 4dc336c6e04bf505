#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "symbolic/order.h"
#include "symbolic/pump.h"
#include "symbolic/saturation.h"

namespace sogtest {

/// A net under the encoding that worked, with the closure of its initial marking.
struct SymbolicNet {
  Buddy& buddy;
  Saturation& saturation;
  const Bdd& initial;
  Allowance allowance;

  const Encoding& encoding() const { return saturation.encoding(); }
  /// Whether a marking was left out because it did not fit. Sets are then too small, never too
  /// large.
  bool is_truncated() const { return !saturation.overflowed().empty(); }
};

struct SymbolicRequest {
  const Net& net;
  const Units& units;
  /// Sets of markings are closed under these transitions.
  std::span<const TransitionId> hidden;
  Work work = Allowance::unlimited;
  /// Whether the job is worth running on parts of an infinite state space.
  bool samples_unbounded = true;
};

struct SymbolicOutcome {
  enum class Kind : std::uint8_t { done, unbounded, out_of_work };
  Kind kind;
  std::optional<Pump> pump;  ///< Set if the net is unbounded.
};

/// Finds an encoding and runs `job` on it, on a large stack. A job returns whether it is done; one
/// that is not, because its sets were truncated, runs again on a wider encoding.
/// Throws LimitReached.
SymbolicOutcome solve_symbolically(const SymbolicRequest& request, Budget& budget,
                                   const std::function<bool(const SymbolicNet&)>& job);

}  // namespace sogtest
