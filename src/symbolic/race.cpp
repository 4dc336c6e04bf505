#include "symbolic/race.h"

#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

OrderRace::Runner::Runner(Buddy& buddy, const Net& net, Order places, const Widths& widths,
                          std::span<const TransitionId> hidden)
    : order(std::move(places)),
      saturation(buddy, Encoding(net, order, widths), hidden),
      reached(saturation.encoding().encode(buddy, net.initial())) {
  buddy.budget().spend_on(40 * net.size());
}

OrderRace::OrderRace(const Net& net, const Units& units, std::span<const TransitionId> hidden,
                     Budget& budget)
    : net_(&net),
      units_(&units),
      hidden_(hidden),
      budget_(&budget),
      turn_(1'000'000 + 600 * static_cast<Work>(net.size())) {}

void OrderRace::restart(const Widths& widths) {
  std::vector<Order> orders;
  for (Runner& runner : runners_) orders.push_back(std::move(runner.order));
  std::ranges::move(std::exchange(beaten_, {}), std::back_inserter(orders));
  widths_ = widths;
  if (orders.empty()) orders = entered_ = {quick_order(*net_, *budget_)};
  runners_.clear();
  buddy_.reset();
  int variables = 0;
  for (const PlaceId place : orders.front()) variables += widths[place];
  buddy_ = std::make_unique<Buddy>(variables, *budget_);
  for (Order& order : orders)
    runners_.emplace_back(*buddy_, *net_, std::move(order), widths, hidden_);
}

/// Newcomers run just behind the leader, so that they get a fair first turn.
void OrderRace::admit(const std::vector<Order>& orders) {
  const auto second = std::next(runners_.begin());
  for (const Order& order : orders) {
    if (std::ranges::find(entered_, order) != entered_.end()) continue;
    entered_.push_back(order);
    runners_.emplace(second, *buddy_, *net_, order, widths_, hidden_);
  }
}

bool OrderRace::take_turn(Runner& runner, Work work) {
  try {
    if (!runner.is_finished)
      runner.reached = runner.saturation.closure(runner.reached, {*budget_, work});
    return runner.is_finished = true;
  } catch (const Paused&) {
    runner.progress = std::max(runner.progress, runner.saturation.log_markings_found());
    return false;
  }
}

/// Whether a runner finished; it is then the only one left.
bool OrderRace::run_round() {
  constexpr std::size_t max_runners = 6;
  budget_->set_stage(
      fmt::format("saturating under {}", count_of(runners_.size(), "variable order")));
  Work work = turn_;
  for (auto runner = runners_.begin(); runner != runners_.end(); ++runner) {
    if (take_turn(*runner, runner->progress == 0 && runners_.size() > 1 ? turn_ / 3 : work)) {
      runners_.splice(runners_.begin(), runners_, runner);
      for (auto loser = std::next(runner); loser != runners_.end(); loser = runners_.erase(loser)) {
        beaten_.push_back(std::move(loser->order));
      }
      return true;
    }
    work = std::max(work / 2, turn_ / 8);
  }
  runners_.sort([](const Runner& a, const Runner& b) { return a.progress > b.progress; });
  while (runners_.size() > max_runners) runners_.pop_back();
  return false;
}

OrderRace::Runner* OrderRace::run(const Widths& widths, bool accepts_overflow,
                                  Allowance allowance) {
  constexpr Work last_admission = 500'000'000;
  if (!buddy_ || widths != widths_) restart(widths);
  for (;;) {
    try {
      if (allowance.is_spent()) throw Paused();
      if (run_round()) return &runners_.front();
      if (!accepts_overflow && !overflowed().empty()) return nullptr;
      turn_ += turn_ / 2;
      if (turn_ >= next_admission_ && next_admission_ < last_admission) {
        next_admission_ = 16 * turn_;
        admit(varied_orders(*net_, *units_, 6 * turn_, *budget_));
      }
    } catch (const MemoryLimitReached&) {
      if (runners_.size() == 1) throw;
      runners_.erase(std::next(runners_.begin(), std::ssize(runners_) / 2), runners_.end());
      next_admission_ = last_admission;
    }
  }
}

PlaceSet OrderRace::overflowed() const {
  PlaceSet places(net_->place_count());
  for (const Runner& runner : runners_) {
    for (const PlaceId place : runner.saturation.overflowed()) places.insert(place);
  }
  return places;
}

}  // namespace sogtest
