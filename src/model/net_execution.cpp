#include "model/net_execution.h"

namespace sogtest {

NetExecution::NetExecution(const Net& net)
    : net_(&net),
      journal_(net.initial()),
      moved_(net.place_count()),
      unmet_(net.transition_count()),
      enabled_(net.transition_count()) {
  for (const TransitionId t : net.transitions()) {
    for (const Effect& e : net.effects(t)) unmet_[t] += e.allows(journal_[e.place]) ? 0 : 1;
    if (unmet_[t] == 0) enabled_.insert(t);
  }
}

void NetExecution::set(PlaceId place, Tokens tokens) {
  const Tokens before = journal_[place];
  journal_.set(place, tokens);
  work_ += net_->uses(place).size();
  for (const Use& use : net_->uses(place)) {
    const bool met = use.allows(tokens);
    if (met == use.allows(before)) continue;
    if (!met) {
      if (unmet_[use.transition]++ == 0) enabled_.erase(use.transition);
    } else if (--unmet_[use.transition] == 0) {
      enabled_.insert(use.transition);
      newly_enabled_.push_back(use.transition);
    }
  }
}

void NetExecution::fire(TransitionId transition) {
  newly_enabled_.clear();
  for (const Effect& e : net_->effects(transition)) {
    if (e.may_change()) set(e.place, e.after(journal_[e.place]));
  }
}

Snapshot NetExecution::save() const {
  Snapshot snapshot;
  journal_.save(snapshot);
  return snapshot;
}

void NetExecution::restore(std::span<const Change> snapshot) {
  journal_.restore(snapshot, [this](PlaceId place, Tokens tokens) { set(place, tokens); });
  newly_enabled_.clear();
}

void NetExecution::anchor() {
  for (const PlaceId place : journal_.touched()) moved_.insert(place);
  journal_.anchor();
}

void NetExecution::restart() {
  anchor();
  for (const PlaceId place : moved_) set(place, net_->initial()[place]);
  moved_.clear();
  journal_.anchor();
  newly_enabled_.clear();
}

}  // namespace sogtest
