#include "sog/backtracking.h"

#include <queue>

namespace sogtest {

Backtracker::Backtracker(const Encoding& encoding, std::span<const TransitionId> hidden,
                         Budget& budget)
    : budget_(&budget), journal_(encoding.net().initial()) {
  for (const TransitionId transition : hidden) {
    if (auto effects = encoding.effects(transition))
      steps_.push_back({transition, std::move(*effects)});
  }
}

bool Backtracker::may_have_fired(const Step& step) const {
  return std::ranges::all_of(step.effects, [&](const Encoding::LevelEffect& e) {
    return e.effect.resets || e.effect.allows(journal_[e.effect.place] - e.effect.delta);
  });
}

void Backtracker::walk(const Diagram& aggregate, const Distance& to_entry, const IsEntry& is_entry,
                       Marking& marking, Path& reversed, Allowance allowance) {
  struct Departure {
    StateId to;
    TransitionId by;
  };
  IdVector<StateId, Departure> departures(1);
  std::priority_queue<std::pair<double, StateId>> open;  // By how much nearer than the start.
  journal_.anchor_at(marking);
  store_.clear();
  StateId state = store_.insert(journal_).first;
  double nearness = 0;
  std::vector<Snapshot> found;
  while (!is_entry(journal_.marking())) {
    if (allowance.is_spent()) throw Paused();
    if (store_.bytes() > budget_->memory_limit() / 8) budget_->exceed_memory();
    budget_->spend_on(2 * steps_.size());
    aggregate.trace(journal_.marking(), trace_);
    for (const Step& step : steps_) {
      if (!may_have_fired(step)) continue;
      found.clear();
      aggregate.predecessors(journal_.marking(), trace_, step.effects,
                             [&](const Snapshot& changes) { found.push_back(changes); });
      for (Snapshot& changes : found) {
        double gain = 0;
        for (Change& change : changes) {
          const PlaceId place{change.slot};
          gain += to_entry(place, journal_[place]) - to_entry(place, change.value);
          journal_.set(place, std::exchange(change.value, journal_[place]));
        }
        budget_->spend_on(20 + 2 * journal_.touched().size());
        if (store_.insert(journal_).second)
          open.emplace(nearness + gain, departures.add({state, step.transition}));
        for (const Change& change : changes) journal_.set(PlaceId{change.slot}, change.value);
      }
    }
    if (open.empty()) throw std::logic_error("an aggregate holds a marking that no entry reaches");
    std::tie(nearness, state) = open.top();
    open.pop();
    journal_.restore(store_[state]);
  }
  marking = journal_.marking();
  const auto first = static_cast<std::ptrdiff_t>(reversed.size());
  for (; state != StateId{0}; state = departures[state].to)
    reversed.push_back(departures[state].by);
  std::reverse(reversed.begin() + first, reversed.end());
}

}  // namespace sogtest
