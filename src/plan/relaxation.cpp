#include "plan/relaxation.h"

#include "model/marking_journal.h"

namespace sogtest {
namespace {

constexpr Relaxation::Price highest_price = 1'000'000'000;

Tokens repeats_for(const Fact& fact, const Marking& marking, const Facts::Help& help) {
  const Tokens shortfall = fact.shortfall(marking);
  return shortfall <= help.tokens
             ? 1
             : std::min<Tokens>((shortfall - 1) / help.tokens + 1, highest_price);
}

}  // namespace

Relaxation::Relaxation(const Net& net, Budget& budget)
    : budget_(&budget),
      facts_(net),
      prices_(net.transition_count(), 1),
      marking_(net.initial()),
      enabled_(net.transition_count()),
      helpful_(net.transition_count()),
      progress_(net.transition_count(), {.missing = 1}),
      fact_prices_(facts_.size(), unreachable),
      best_help_(facts_.size()),
      repeats_(net.transition_count()) {
  for (const TransitionId t : net.transitions()) {
    progress_[t].missing = static_cast<std::uint32_t>(facts_.needs(t).size());
    if (facts_.needs(t).empty()) set_enabled(t, true);
  }
  for (const FactId fact : facts_.ids()) update(fact);
}

/// Counts the fact as true or false, whichever it is in the marking.
void Relaxation::update(FactId fact) {
  const Price price = facts_[fact].shortfall(marking_) <= 0 ? 0 : unreachable;
  if (std::exchange(fact_prices_[fact], price) == price) return;
  budget_->spend_on(4 + 2 * facts_.needed_by(fact).size());
  for (const TransitionId t : facts_.needed_by(fact)) {
    if (price == 0 && --progress_[t].missing == 0) set_enabled(t, true);
    if (price != 0 && progress_[t].missing++ == 0) set_enabled(t, false);
  }
}

void Relaxation::set_enabled(TransitionId transition, bool is_enabled) {
  if (is_enabled) {
    enabled_.insert(transition);
    if (!facts_.helps(transition).empty()) helpful_.insert(transition);
  } else {
    enabled_.erase(transition);
    helpful_.erase(transition);
  }
}

void Relaxation::start_from(const Marking& marking) {
  for (const FactId fact : established_) {
    for (const TransitionId t : facts_.needed_by(fact))
      progress_[t] = {progress_[t].missing + 1, 0};
  }
  for (const FactId fact : priced_) fact_prices_[fact] = unreachable;
  established_.clear();
  priced_.clear();
  queue_.clear();
  for_each_difference(marking_, marking, [&](PlaceId place) {
    marking_[place] = marking[place];
    for (const FactId fact : facts_.about(place)) update(fact);
  });
  budget_->spend_on(20 + marking.size() / 8);
}

void Relaxation::offer_help(TransitionId transition) {
  for (const Facts::Help& help : facts_.helps(transition)) {
    Price& best = fact_prices_[help.fact];
    if (progress_[transition].price >= best) continue;
    const Tokens sum = progress_[transition].price +
                       prices_[transition] * repeats_for(facts_[help.fact], marking_, help);
    const auto price = static_cast<Price>(std::min<Tokens>(sum, highest_price));
    if (price >= best) continue;
    if (std::exchange(best, price) == unreachable) priced_.push_back(help.fact);
    best_help_[help.fact] = &help;
    queue_.push({price, help.fact});
  }
}

/// Dijkstra's algorithm over facts, where a transition costs the sum of what it needs.
template <class IsGoal>
std::optional<TransitionId> Relaxation::explore(IsGoal is_goal) {
  ready_ = helpful_.members();
  std::size_t work = 0;
  std::optional<TransitionId> found;
  Price found_at = unreachable;
  for (;;) {
    for (const TransitionId t : ready_) {
      if (is_goal(t) && progress_[t].price < found_at)
        std::tie(found, found_at) = std::pair(t, progress_[t].price);
      work += 2 + 2 * facts_.helps(t).size();
      offer_help(t);
    }
    ready_.clear();
    if (queue_.empty()) break;
    const auto [price, fact] = queue_.pop();
    if (price >= found_at) break;
    work += 12;
    if (price != fact_prices_[fact]) continue;
    established_.push_back(fact);
    work += 2 * facts_.needed_by(fact).size();
    for (const TransitionId t : facts_.needed_by(fact)) {
      progress_[t].price = std::min(progress_[t].price + price, highest_price);
      if (--progress_[t].missing == 0) ready_.push_back(t);
    }
  }
  budget_->spend_on(work);
  return found;
}

std::optional<TransitionId> Relaxation::nearest(const Marking& marking,
                                                const TransitionSet& goals) {
  start_from(marking);
  const auto is_goal = [&](TransitionId t) { return goals.contains(t); };
  budget_->spend_on(enabled_.size() / 2);
  const auto enabled = std::ranges::find_if(enabled_, is_goal);
  return enabled != enabled_.end() ? *enabled : explore(is_goal);
}

bool Relaxation::reaches(const Marking& marking, TransitionId goal) {
  start_from(marking);
  return enabled_.contains(goal) ||
         explore([goal](TransitionId t) { return t == goal; }).has_value();
}

void Relaxation::explore_all(const Marking& marking) {
  start_from(marking);
  explore([](TransitionId /*transition*/) { return false; });
}

const std::vector<Relaxation::PlanStep>& Relaxation::plan(TransitionId goal) {
  plan_.assign(1, {goal, 1});
  for (std::size_t next = 0; next < plan_.size(); ++next) {
    for (const FactId fact : facts_.needs(plan_[next].transition)) {
      if (fact_prices_[fact] == 0) continue;
      const Facts::Help& help = *best_help_[fact];
      Tokens& repeats = repeats_[help.transition];
      if (repeats == 0) plan_.push_back({help.transition, 0});
      repeats = std::max(repeats, repeats_for(facts_[fact], marking_, help));
    }
  }
  plan_.erase(plan_.begin());
  for (PlanStep& step : plan_) step.repeats = std::exchange(repeats_[step.transition], 0);
  std::ranges::sort(plan_, {}, [&](const PlanStep& s) {
    return std::pair(progress_[s.transition].price, s.transition);
  });
  budget_->spend_on(16 * plan_.size());
  return plan_;
}

}  // namespace sogtest
