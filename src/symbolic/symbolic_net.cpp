#include "symbolic/symbolic_net.h"

#include <list>

#include <fmt/core.h>

#include "support/errors.h"
#include "support/large_stack.h"
#include "symbolic/widths.h"

namespace sogtest {
namespace {

/// No rule tells which variable order will suit a net, and the wrong one costs exponentially more.
/// So the orders take turns, under a growing budget; each goes on from its cache where it stopped.
class Race {
 public:
  Race(const SymbolicRequest& request, OrderPortfolio& orders, const Widths& widths, Budget& budget)
      : request_(request),
        orders_(orders),
        widths_(widths),
        budget_(budget),
        buddy_(variable_count(orders, widths), budget),
        overflowed_(widths.size()) {}

  /// The places that overflowed; none if the job is done.
  PlaceSet run(Allowance allowance, bool accepts_truncation,
               const std::function<bool(const SymbolicNet&)>& job) {
    const Work first_turn = 200'000 + 150 * static_cast<Work>(request_.net.size());
    for (Work turn = first_turn;; turn *= 2) {
      admit_orders(turn / first_turn);
      for (auto runner = runners_.begin(); runner != runners_.end();) {
        if (allowance.is_spent()) throw Paused();
        if (!take_turn(runner, turn)) {
          if (!accepts_truncation && !overflowed_.empty()) return overflowed_;
          continue;
        }
        runners_.erase(runners_.begin(), runner);
        runners_.erase(std::next(runner), runners_.end());
        if (job({buddy_, runner->saturation, runner->reached, allowance})) return PlaceSet(0);
        return runner->saturation.overflowed();
      }
    }
  }

 private:
  struct Runner {
    Runner(Buddy& buddy, Encoding encoding, std::span<const TransitionId> hidden)
        : reached(encoding.encode(buddy, encoding.net().initial())),
          saturation(buddy, std::move(encoding), hidden) {}
    Bdd reached;
    Saturation saturation;
  };
  using Runners = std::list<Runner>;

  static int variable_count(OrderPortfolio& orders, const Widths& widths) {
    int count = 0;
    for (const PlaceId place : orders.places()) count += widths[place];
    return count;
  }

  void admit_orders(Work round) {
    if (round > 2 && admitted_ > 1) return;
    for (const Order* order = nullptr;
         (round > 1 || admitted_ == 0) && (order = orders_.at(admitted_)) != nullptr; ++admitted_) {
      runners_.emplace_back(buddy_, Encoding(request_.net, *order, widths_), request_.hidden);
    }
  }

  /// Whether the runner finished. If not, moves on to the next one.
  bool take_turn(Runners::iterator& runner, Work turn) {
    budget_.set_stage(
        fmt::format("saturating, with {} variable orders in the race", runners_.size()));
    try {
      runner->reached = runner->saturation.closure(runner->reached, {budget_, turn});
      if (getenv("SOG_DEBUG"))
        fmt::print(stderr, "winner {} of {} turn {} spent {}\n",
                   std::distance(runners_.begin(), runner), runners_.size(), turn, budget_.spent());
      return true;
    } catch (const Paused&) {
      for (const PlaceId place : runner->saturation.overflowed()) overflowed_.insert(place);
      ++runner;
    } catch (const MemoryLimitReached&) {
      if (runners_.size() == 1) throw;
      runners_.erase(std::next(runners_.begin(), static_cast<std::ptrdiff_t>(runners_.size() / 2)),
                     runners_.end());
      runner = runners_.begin();
    }
    return false;
  }

  const SymbolicRequest& request_;
  OrderPortfolio& orders_;
  const Widths& widths_;
  Budget& budget_;
  Buddy buddy_;
  Runners runners_;
  std::size_t admitted_ = 0;
  PlaceSet overflowed_;
};

SymbolicOutcome solve(const SymbolicRequest& request, Budget& budget,
                      const std::function<bool(const SymbolicNet&)>& job) {
  using Kind = SymbolicOutcome::Kind;
  constexpr int unbounded_rounds = 8;
  constexpr Work unbounded_work = 200'000'000;
  const Work start = budget.spent();
  Allowance allowance(budget, request.work);
  OrderPortfolio orders(request.net, request.units, budget);
  std::optional<Pump> pump;
  Widths widths = likely_widths(request.net, budget);
  try {
    for (int extra = 1; !pump; extra = std::min(extra + 1, 4)) {
      const PlaceSet overflowed = Race(request, orders, widths, budget).run(allowance, false, job);
      if (getenv("SOG_DEBUG"))
        fmt::print(stderr, "overflowed {} spent {}\n", overflowed.size(), budget.spent());
      if (overflowed.empty()) return {Kind::done};
      pump = find_pump(request.net, (budget.spent() - start) / 8, budget);
      widen(widths, overflowed, extra);
    }
    allowance = {budget, std::min(request.work, unbounded_work)};
    widths = narrowest_widths(request.net);
    for (int round = 0; request.samples_unbounded && round < unbounded_rounds; ++round) {
      const PlaceSet overflowed = Race(request, orders, widths, budget).run(allowance, true, job);
      if (overflowed.empty()) return {Kind::done, pump};
      widen(widths, overflowed, 1);
    }
  } catch (const Paused&) {
    if (!pump) return {Kind::out_of_work};
  }
  return {Kind::unbounded, pump};
}

}  // namespace

SymbolicOutcome solve_symbolically(const SymbolicRequest& request, Budget& budget,
                                   const std::function<bool(const SymbolicNet&)>& job) {
  SymbolicOutcome outcome{};
  run_on_large_stack(Buddy::stack_bytes(request.net.place_count()),
                     [&] { outcome = solve(request, budget, job); });
  return outcome;
}

}  // namespace sogtest
