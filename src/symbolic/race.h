#pragma once

#include <list>
#include <memory>
#include <span>
#include <vector>

#include "symbolic/order.h"
#include "symbolic/saturation.h"

namespace sogtest {

/// No rule tells which variable order will suit a net, and a wrong one costs exponentially more. So
/// orders take turns at closing the initial marking, each going on from its cache where it stopped.
/// Turns grow, and the orders that have found the most markings get the longest.
class OrderRace {
 public:
  struct Runner {
    Runner(Buddy& buddy, const Net& net, Order places, const Widths& widths,
           std::span<const TransitionId> hidden);

    Order order;
    Saturation saturation;
    Bdd reached;
    double progress = 0;
    bool is_finished = false;
  };

  OrderRace(const Net& net, const Units& units, std::span<const TransitionId> hidden,
            Budget& budget);

  /// Goes on with the race, or starts it again if the widths are new. Returns the winner, or null
  /// once a place overflows, unless that is accepted. Throws Paused and LimitReached.
  Runner* run(const Widths& widths, bool accepts_overflow, Allowance allowance);

  Buddy& buddy() { return *buddy_; }
  /// The places that have overflowed for any runner since the start.
  PlaceSet overflowed() const;

 private:
  void restart(const Widths& widths);
  void admit(const std::vector<Order>& orders);
  bool take_turn(Runner& runner, Work work);
  bool run_round();

  const Net* net_;
  const Units* units_;
  std::span<const TransitionId> hidden_;
  Budget* budget_;
  Work turn_;
  Work next_admission_ = 0;
  std::vector<Order> entered_;
  std::vector<Order> beaten_;  ///< By the winner; they run again under new widths.
  Widths widths_;
  std::unique_ptr<Buddy> buddy_;
  std::list<Runner> runners_;  ///< The leader first.
};

}  // namespace sogtest
