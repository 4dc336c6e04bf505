#include "plan/walk.h"

namespace sogtest {

Walk::Walk(const Net& net, PerTransition<std::int64_t> owed, Budget& budget, Random& random,
           PerTransition<std::uint32_t> urgency)
    : run_(net),
      budget_(&budget),
      random_(&random),
      owed_(std::move(owed)),
      urgency_(std::move(urgency)) {
  budget.spend_on(4 * net.size());
  offer(run_.enabled());
  initial_offers_ = offers_;
}

void Walk::offer(std::span<const TransitionId> transitions) {
  const std::size_t first = offers_.size();
  for (const TransitionId transition : transitions) {
    if (!is_owed(transition)) continue;
    offers_.push_back(transition);
    std::swap(offers_.back(), offers_[first + random_->below(offers_.size() - first)]);
  }
  if (!urgency_.empty())
    std::ranges::stable_sort(std::span(offers_).subspan(first), {},
                             [&](TransitionId t) { return urgency_[t]; });
}

void Walk::fire(TransitionId transition) {
  run_.fire(transition);
  path_.push_back(transition);
  --owed_[transition];
  budget_->spend_on(20 + 2 * run_.take_work());
  offer(run_.newly_enabled());
}

std::optional<TransitionId> Walk::owed_and_enabled() {
  for (; !offers_.empty(); offers_.pop_back()) {
    if (is_owed(offers_.back()) && run_.is_enabled(offers_.back())) return offers_.back();
  }
  return std::nullopt;
}

Path Walk::restart() {
  run_.restart();
  budget_->spend_on(20 + initial_offers_.size());
  std::erase_if(initial_offers_, [&](TransitionId t) { return !is_owed(t); });
  offers_ = initial_offers_;
  return std::exchange(path_, {});
}

}  // namespace sogtest
