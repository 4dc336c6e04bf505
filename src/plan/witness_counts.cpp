#include <cmath>

#include "plan/linear_program.h"
#include "plan/walk.h"
#include "plan/witnesses.h"

namespace sogtest {
namespace {

/// The fewest firings `x` with `M0 + C x >= need`. Each place's need is a column of its own, so
/// that one program serves every target.
class CountProgram {
 public:
  CountProgram(const Net& net, Budget& budget)
      : net_(net), program_(net.transition_count() + net.place_count(), budget) {
    std::vector<LinearProgram::Row> rows;
    for (const PlaceId place : net.places()) {
      LinearProgram::Row& row =
          rows.emplace_back(LinearProgram::Row{{{need_of(place), -1}}, -net.initial()[place]});
      for (const Use& use : net.uses(place)) {
        if (use.gain() != 0) row.terms.push_back({static_cast<int>(use.transition), use.gain()});
      }
    }
    program_.add_rows(rows);
    for (const TransitionId t : net.transitions()) program_.set_cost(static_cast<int>(t), 1);
  }

  std::optional<PerTransition<std::int64_t>> counts_to_enable(TransitionId target, Work work) {
    constexpr double tolerance = 1e-6;
    const auto set_needs = [&](double share) {
      for (const Effect& e : net_.effects(target))
        program_.set_range(need_of(e.place), share * static_cast<double>(e.min),
                           LinearProgram::infinity);
    };
    set_needs(1);
    std::optional<PerTransition<std::int64_t>> counts;
    // A path of more steps than there is work could not be fired.
    if (program_.solve(LinearProgram::Changed::constraints, work) &&
        program_.cost() < static_cast<double>(work) / 100) {
      counts.emplace();
      for (const double value : program_.values().first(net_.transition_count()))
        counts->add(static_cast<std::int64_t>(std::ceil(value - tolerance)));
    }
    set_needs(0);
    return counts;
  }

 private:
  int need_of(PlaceId place) const {
    return static_cast<int>(net_.transition_count() + index_of(place));
  }

  const Net& net_;
  LinearProgram program_;
};

}  // namespace

void witness_by_counts(Ledger& ledger, Work work, Budget& budget, Random& random) {
  constexpr int orders_tried = 4;
  const Allowance allowance(budget, work);
  const Net& net = ledger.live_net();
  CountProgram program(net, budget);
  std::vector<TransitionId> targets = ledger.sorted_open();
  random.shuffle(targets);
  for (const TransitionId target : targets) {
    if (allowance.is_spent()) return;
    const auto counts =
        ledger.open().contains(target) ? program.counts_to_enable(target, work) : std::nullopt;
    for (int order = 0; counts && order < orders_tried && ledger.open().contains(target); ++order) {
      Walk walk(net, *counts, budget, random);
      while (!walk.run().is_enabled(target) && walk.owed_and_enabled())
        walk.fire(*walk.owed_and_enabled());
      if (!walk.run().is_enabled(target)) continue;
      walk.fire(target);
      ledger.add_witness(walk.restart());
    }
  }
}

}  // namespace sogtest
