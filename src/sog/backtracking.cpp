#include "sog/backtracking.h"

namespace sogtest {

Backtracker::Backtracker(const Encoding& encoding, std::span<const TransitionId> hidden,
                         MarkingJournal& marking, Budget& budget)
    : net_(&encoding.net()),
      budget_(&budget),
      steps_(net_->transition_count()),
      marking_(&marking),
      nearby_(net_->transition_count()) {
  for (const TransitionId transition : hidden) steps_[transition] = encoding.effects(transition);
}

bool Backtracker::walk(Diagram& aggregate, const Distance& to_entry, const IsEntry& is_entry,
                       Path& reversed) {
  constexpr std::size_t patience = 300;
  to_entry_ = &to_entry;
  open_ = {};
  SearchTree tree(*marking_);
  double nearest = std::numeric_limits<double>::infinity();
  std::size_t idle = 0;
  for (std::vector<StateId> found{SearchTree::root};;) {
    for (const StateId state : found) {
      marking_->restore(tree[state]);
      if (is_entry()) {
        std::ranges::copy(tree.path_to(state), std::back_inserter(reversed));
        return true;
      }
      const double distance = to_entry(*marking_);
      idle = distance < nearest ? 0 : idle + 1;
      nearest = std::min(nearest, distance);
      offer_nearer_steps(state, distance);
    }
    const std::size_t bytes = tree.bytes() + open_.size() * sizeof(Candidate);
    if (open_.empty() || idle >= patience || bytes > budget_->bytes_for_search()) {
      marking_->restore(tree[SearchTree::root]);
      return false;
    }
    const Candidate next = open_.top();
    open_.pop();
    found = undo(next, aggregate, tree);
  }
}

/// How much nearer to the entry the marking before the step would be, at best. Nothing if the step
/// cannot have led to the marking.
std::optional<double> Backtracker::gain_of_undoing(TransitionId step) const {
  if (!steps_[step]) return std::nullopt;
  double gain = 0;
  for (const Effect& e : net_->effects(step)) {
    const Tokens after = (*marking_)[e.place];
    if (!e.may_leave(after)) return std::nullopt;
    gain += (*to_entry_)(e.place, after) - (e.resets ? 0 : (*to_entry_)(e.place, after - e.delta));
  }
  return gain;
}

/// Only a step that changes a place in which the marking differs from the entry can lead nearer.
void Backtracker::offer_nearer_steps(StateId state, double distance) {
  nearby_.clear();
  to_entry_->for_each_difference(*marking_, [&](PlaceId place) {
    budget_->spend_on(8 + 4 * net_->uses(place).size());
    for (const Use& use : net_->uses(place)) {
      if (use.may_change()) nearby_.insert(use.transition);
    }
  });
  for (const TransitionId step : nearby_) {
    if (const auto gain = gain_of_undoing(step); gain && *gain > 0)
      open_.push({distance - *gain, state, step});
  }
  open_.push({distance, state, std::nullopt});
}

void Backtracker::offer_other_steps(StateId state, double distance) {
  budget_->spend_on(4 * net_->transitions().size());
  for (const TransitionId step : net_->transitions()) {
    if (const auto gain = gain_of_undoing(step); gain && *gain <= 0)
      open_.push({distance - *gain, state, step});
  }
}

/// Adds to the tree the markings of the aggregate that the step comes from, and lists the new ones.
std::vector<StateId> Backtracker::undo(const Candidate& candidate, Diagram& aggregate,
                                       SearchTree& tree) {
  marking_->restore(tree[candidate.from]);
  budget_->spend_on(40 + 8 * marking_->touched().size());
  if (!candidate.step) {
    offer_other_steps(candidate.from, candidate.distance);
    return {};
  }
  aggregate.move_to(*marking_);
  std::vector<StateId> found;
  for (const Snapshot& changes : aggregate.predecessors(*marking_, *steps_[*candidate.step])) {
    marking_->restore(tree[candidate.from]);
    for (const Change& change : changes) marking_->set(PlaceId{change.slot}, change.value);
    budget_->spend_on(20 + 4 * marking_->touched().size());
    if (const auto state = tree.add(*marking_, candidate.from, *candidate.step))
      found.push_back(*state);
  }
  return found;
}

}  // namespace sogtest
