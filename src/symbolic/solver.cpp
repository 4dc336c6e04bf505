#include "symbolic/solver.h"

#include "support/large_stack.h"
#include "symbolic/widths.h"

namespace sogtest {

SymbolicSolver::SymbolicSolver(const Net& net, const Units& units, std::vector<TransitionId> hidden,
                               IfUnbounded if_unbounded, Budget& budget)
    : net_(&net),
      hidden_(std::move(hidden)),
      if_unbounded_(if_unbounded),
      budget_(&budget),
      race_(net, units, hidden_, budget),
      widths_(likely_widths(net, budget)),
      // In an unbounded net the guessed widths are large, so the first overflow may be far off.
      pump_(find_pump(net, 20'000 + 10 * static_cast<Work>(net.size()), budget)) {}

SymbolicSolver::Outcome SymbolicSolver::run(const Job& job, Work work) {
  Outcome outcome{};
  run_on_large_stack(Buddy::stack_bytes(net_->place_count()), [&] {
    try {
      outcome = solve(job, {*budget_, work});
    } catch (const Paused&) {
      outcome = pump_ ? Outcome::unbounded : Outcome::out_of_work;
    }
  });
  return outcome;
}

bool SymbolicSolver::try_job(const Job& job, Allowance allowance) {
  OrderRace::Runner* winner = race_.run(widths_, pump_.has_value(), allowance);
  return winner != nullptr && job({race_.buddy(), winner->saturation, winner->reached, allowance});
}

SymbolicSolver::Outcome SymbolicSolver::solve(const Job& job, Allowance allowance) {
  constexpr int most_extra_bits = 4;
  while (!pump_) {
    const Work start = budget_->spent();
    if (try_job(job, allowance)) return Outcome::done;
    widen(widths_, race_.overflowed(), std::min(++widenings_, most_extra_bits));
    pump_ = find_pump(*net_, 20'000 + (budget_->spent() - start) / 4, *budget_);
  }
  constexpr int samples = 8;
  constexpr Work sampling_work = 200'000'000;
  const Allowance for_sampling(*budget_, sampling_work);
  widths_ = narrowest_widths(*net_);
  for (int sample = 0; if_unbounded_ == IfUnbounded::sample && sample < samples; ++sample) {
    if (try_job(job, for_sampling)) return Outcome::done;
    widen(widths_, race_.overflowed(), 1);
  }
  return Outcome::unbounded;
}

}  // namespace sogtest
