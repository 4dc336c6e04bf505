#include "plan/stubborn_set.h"

#include <optional>

namespace sogtest {

StubbornSet::StubbornSet(const Net& net, const Facts& facts, Budget& budget)
    : net_(&net),
      facts_(&facts),
      budget_(&budget),
      members_(net.transition_count()),
      helped_(facts.size()),
      lowered_(net.place_count()),
      raised_(net.place_count()),
      reset_(net.place_count()) {}

const std::vector<TransitionId>& StubbornSet::choices(const Marking& marking, TransitionId goal) {
  members_.clear();
  helped_.clear();
  for (PlaceSet* places : {&lowered_, &raised_, &reset_}) places->clear();
  choices_.clear();
  members_.insert(goal);
  for (std::size_t next = 0; next < members_.size(); ++next) {
    const TransitionId transition = members_.members()[next];
    // Any one false fact keeps a transition waiting; the one with the fewest new helpers is best.
    std::optional<FactId> scapegoat;
    std::size_t fewest = SIZE_MAX;
    for (const FactId fact : facts_->needs(transition)) {
      if ((*facts_)[fact].shortfall(marking) <= 0) continue;
      const std::size_t helpers = helped_.contains(fact) ? 0 : facts_->helpers(fact).size();
      if (helpers < fewest) std::tie(scapegoat, fewest) = std::pair(fact, helpers);
    }
    work_ += 4 + 2 * facts_->needs(transition).size();
    if (scapegoat) {
      add_helpers(*scapegoat);
    } else {
      choices_.push_back(transition);
      add_rivals(transition);
    }
  }
  budget_->spend_on(std::exchange(work_, 0));
  return choices_;
}

void StubbornSet::add_helpers(FactId fact) {
  if (!helped_.insert(fact)) return;
  work_ += facts_->helpers(fact).size();
  for (const Facts::Help& help : facts_->helpers(fact)) members_.insert(help.transition);
}

/// Adds the transitions that this one could disable, or whose result would depend on their order.
void StubbornSet::add_rivals(TransitionId transition) {
  for (const Effect& effect : net_->effects(transition)) {
    if (!effect.may_change()) continue;
    PlaceSet& done = effect.resets ? reset_ : effect.delta < 0 ? lowered_ : raised_;
    if (!done.insert(effect.place)) continue;
    work_ += net_->uses(effect.place).size();
    for (const Use& use : net_->uses(effect.place)) {
      if (effect.resets || use.resets || (effect.delta < 0 ? use.min > 0 : use.has_maximum())) {
        members_.insert(use.transition);
      }
    }
  }
}

}  // namespace sogtest
