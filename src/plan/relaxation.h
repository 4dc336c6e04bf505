#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "plan/facts.h"
#include "plan/radix_heap.h"
#include "support/budget.h"

namespace sogtest {

/// The net with nothing ever undone: a fact that has been true stays true. What cannot fire there
/// cannot fire at all, and the cheapest way to fire there, the relaxed plan (Hoffmann and Nebel,
/// 2001), is a good guess at a real path.
class Relaxation {
 public:
  using Price = std::uint32_t;
  static constexpr Price unreachable = UINT32_MAX;

  struct PlanStep {
    TransitionId transition;
    Tokens repeats;
  };

  Relaxation(const Net& net, Budget& budget);

  const Facts& facts() const { return facts_; }
  /// What firing a transition costs, 1 at first. Low prices attract plans.
  void set_price(TransitionId transition, Price price) { prices_[transition] = price; }

  /// Explores from the marking until it comes to a goal, which is then the cheapest to enable.
  std::optional<TransitionId> nearest(const Marking& marking, const TransitionSet& goals);
  bool reaches(const Marking& marking, TransitionId goal);
  void explore_all(const Marking& marking);

  /// The price of enabling a transition that the last exploration came to, else `unreachable`.
  Price price_to_enable(TransitionId transition) const {
    return progress_[transition].missing == 0 ? progress_[transition].price : unreachable;
  }
  bool is_reached(FactId fact) const { return fact_prices_[fact] != unreachable; }

  /// The steps that enable the goal, which the last exploration came to, in an order that fires
  /// each after its own helpers.
  const std::vector<PlanStep>& plan(TransitionId goal);

 private:
  struct Progress {
    std::uint32_t missing = 0;
    Price price = 0;
  };

  template <class IsGoal>
  std::optional<TransitionId> explore(IsGoal is_goal);
  void start_from(const Marking& marking);
  void update(FactId fact);
  void set_enabled(TransitionId transition, bool is_enabled);
  void offer_help(TransitionId transition);

  Budget* budget_;
  Facts facts_;
  PerTransition<Price> prices_;

  // Each exploration undoes the last one, so that a near goal costs little in a large net.
  Marking marking_;
  TransitionSet enabled_;
  TransitionSet helpful_;       ///< The enabled ones that help some fact, as a probe never does.
  std::vector<FactId> priced_;  ///< False in the marking, and given a price since.
  std::vector<FactId> established_;  ///< Those of them that `progress_` counts.

  PerTransition<Progress> progress_;
  IdVector<FactId, Price> fact_prices_;
  IdVector<FactId, const Facts::Help*> best_help_;
  RadixHeap<FactId> queue_;
  std::vector<TransitionId> ready_;
  std::vector<PlanStep> plan_;
  PerTransition<Tokens> repeats_;
};

}  // namespace sogtest
