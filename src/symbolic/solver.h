#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "symbolic/pump.h"
#include "symbolic/race.h"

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

/// Finds an encoding under which a job on a net can be done: an order by a race, and widths by
/// widening what overflows. Only one can exist at a time, as it owns BuDDy.
class SymbolicSolver {
 public:
  /// Returns whether it is done. If its sets were truncated and it is not, it runs again on a wider
  /// encoding.
  using Job = std::function<bool(const SymbolicNet&)>;

  enum class Outcome : std::uint8_t { done, unbounded, out_of_work };
  enum class IfUnbounded : std::uint8_t {
    stop,
    sample,  ///< Runs the job on finite parts of the state space, for a while.
  };

  /// Sets of markings are closed under the `hidden` transitions. The net and units must outlive
  /// this.
  SymbolicSolver(const Net& net, const Units& units, std::vector<TransitionId> hidden,
                 IfUnbounded if_unbounded, Budget& budget);

  /// After `out_of_work`, another call goes on from there. Throws LimitReached.
  Outcome run(const Job& job, Work work = Allowance::unlimited);

  const std::vector<TransitionId>& hidden() const { return hidden_; }
  /// Set once the net is known to be unbounded.
  const std::optional<Pump>& pump() const { return pump_; }

 private:
  Outcome solve(const Job& job, Allowance allowance);
  bool try_job(const Job& job, Allowance allowance);

  const Net* net_;
  std::vector<TransitionId> hidden_;
  IfUnbounded if_unbounded_;
  Budget* budget_;
  OrderRace race_;
  Widths widths_;
  int widenings_ = 0;
  std::optional<Pump> pump_;
};

}  // namespace sogtest
