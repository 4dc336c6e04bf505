#include "sog/backtracking.h"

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

bool Backtracker::walk(const Diagram& aggregate, const Distance& to_entry, const IsEntry& is_entry,
                       Marking& marking, Path& reversed) {
  constexpr std::size_t patience = 300;
  journal_.anchor_at(marking);
  SearchTree tree(journal_);
  std::priority_queue<Candidate> open;
  open.push({0, SearchTree::root});
  double nearest = 0;
  for (std::size_t idle = 0;
       idle < patience && !open.empty() && tree.bytes() < budget_->bytes_for_search(); ++idle) {
    const Candidate next = open.top();
    open.pop();
    journal_.restore(tree[next.state]);
    if (is_entry(journal_.marking())) {
      marking = journal_.marking();
      std::ranges::copy(tree.path_to(next.state), std::back_inserter(reversed));
      return true;
    }
    if (next.nearness > nearest) std::tie(nearest, idle) = std::pair(next.nearness, 0);
    expand(aggregate, to_entry, next, tree, open);
  }
  return false;
}

void Backtracker::expand(const Diagram& aggregate, const Distance& to_entry, Candidate from,
                         SearchTree& tree, std::priority_queue<Candidate>& open) {
  budget_->spend_on(2 * steps_.size());
  aggregate.trace(journal_.marking(), trace_);
  std::vector<Snapshot> found;
  for (const Step& step : steps_) {
    if (!may_have_fired(step)) continue;
    found.clear();
    aggregate.predecessors(journal_.marking(), trace_, step.effects,
                           [&](const Snapshot& changes) { found.push_back(changes); });
    for (Snapshot& changes : found) {
      double nearness = from.nearness;
      for (Change& change : changes) {
        const PlaceId place{change.slot};
        nearness += to_entry(place, journal_[place]) - to_entry(place, change.value);
        journal_.set(place, std::exchange(change.value, journal_[place]));
      }
      budget_->spend_on(20 + 2 * journal_.touched().size());
      if (const auto state = tree.add(journal_, from.state, step.transition))
        open.push({nearness, *state});
      for (const Change& change : changes) journal_.set(PlaceId{change.slot}, change.value);
    }
  }
}

}  // namespace sogtest
