#include "plan/search.h"

namespace sogtest {

Search::Search(const Net& net, Budget& budget, Random& random)
    : net_(&net),
      budget_(&budget),
      random_(&random),
      relaxation_(net, budget),
      stubborn_(net, relaxation_.facts(), budget),
      allowance_(budget, 0),
      journal_(net.initial()),
      needed_by_plan_(net.place_count()) {}

Search::Result Search::find(const Marking& from, TransitionId goal, Bounds bounds, Path& path) {
  goal_ = goal;
  bounds_ = bounds;
  allowance_ = {*budget_, bounds.work};
  was_cut_ = false;
  least_length_ = 0;
  journal_.anchor_at(from);
  store_.clear();
  arrivals_.resize(0);
  steps_.clear();
  open_.clear();
  unexpanded_.clear();
  budget_->spend_on(40 + from.size() / 8);

  bool is_new = arrive(StateId{0}, 0);
  while (!is_new || !expand_and_dive()) {
    for (const auto& [state, estimate] : unexpanded_) push_successors(state, estimate);
    unexpanded_.clear();
    if (open_.empty()) return was_cut_ ? Result::gave_up : Result::impossible;
    if (allowance_.is_spent() || is_out_of_memory()) return Result::gave_up;
    const Candidate next = take_candidate();
    least_length_ = arrivals_[next.parent].length + 1;
    journal_.restore(store_[next.parent]);
    fire(next.transition);
    is_new = arrive(next.parent, steps_.size() - 1);
  }

  const std::size_t start = path.size();
  path.resize(start + arrivals_[static_cast<StateId>(store_.size() - 1)].length);
  for (auto state = static_cast<StateId>(store_.size() - 1); state != StateId{0};
       state = arrivals_[state].parent) {
    const Arrival& arrival = arrivals_[state];
    const std::uint32_t before = arrivals_[arrival.parent].length;
    std::copy_n(&steps_[arrival.first_step], arrival.length - before, &path[start + before]);
  }
  path.push_back(goal);
  return Result::found;
}

/// Stores the journal's marking, reached by the steps from `first_step` on, if it is new.
bool Search::arrive(StateId parent, std::size_t first_step) {
  budget_->spend_on(20 + 6 * journal_.touched().size());
  const std::size_t length =
      arrivals_.empty() ? 0 : arrivals_[parent].length + steps_.size() - first_step;
  was_cut_ = was_cut_ || length > bounds_.length;
  if (length > bounds_.length || !store_.insert(journal_).second) {
    steps_.resize(first_step);
    return false;
  }
  arrivals_.add(
      {parent, static_cast<std::uint32_t>(first_step), static_cast<std::uint32_t>(length)});
  return true;
}

/// Works on the newest marking, and returns whether the one that is newest then enables the goal.
bool Search::expand_and_dive() {
  constexpr int dives_without_gain = 3;
  std::uint64_t lowest = UINT64_MAX;
  for (int patience = 0; !net_->enables(journal_.marking(), goal_); --patience) {
    const auto state = static_cast<StateId>(store_.size() - 1);
    if (!relaxation_.reaches(journal_.marking(), goal_)) return false;
    const auto& plan = relaxation_.plan(goal_);
    std::uint64_t estimate = 0;
    for (const Relaxation::PlanStep& step : plan)
      estimate += static_cast<std::uint64_t>(step.repeats);
    unexpanded_.emplace_back(state, std::min<std::uint64_t>(estimate, UINT32_MAX));
    if (estimate < lowest) std::tie(lowest, patience) = std::pair(estimate, dives_without_gain);
    if (bounds_.shortest || patience == 0 || allowance_.is_spent() || is_out_of_memory())
      return false;
    const std::size_t first_step = steps_.size();
    fire_plan(plan);
    if (!arrive(state, first_step)) return false;
  }
  return true;
}

void Search::push_successors(StateId state, std::uint64_t estimate) {
  journal_.restore(store_[state]);
  budget_->spend_on(4 * store_[state].size());
  const std::uint64_t length = arrivals_[state].length;
  for (const TransitionId transition : stubborn_.choices(journal_.marking(), goal_)) {
    const std::uint64_t rank = bounds_.shortest ? length : estimate;
    open_.push_back({rank << 16U | random_->below(1U << 16U), state, transition});
    std::ranges::push_heap(open_, std::greater());
    budget_->spend(8);
  }
}

/// A random candidate now and then gets the search out of a region that only looks close. One that
/// has disturbed little is preferred, as processes that have been set going get in the way.
Search::Candidate Search::take_candidate() {
  if (!bounds_.shortest && random_->one_in(3)) {
    return random_->pick_least_of(3, open_,
                                  [&](const Candidate& c) { return store_[c.parent].size(); });
  }
  std::ranges::pop_heap(open_, std::greater());
  const Candidate best = open_.back();
  open_.pop_back();
  return best;
}

void Search::count_needs(TransitionId transition, int change) {
  for (const Effect& e : net_->effects(transition))
    needed_by_plan_[e.place] += e.min > 0 ? change : 0;
}

/// Whether firing leaves a token in each place that another step of the plan needs.
bool Search::is_harmless(TransitionId transition) const {
  return std::ranges::none_of(net_->effects(transition), [&](const Effect& e) {
    return e.may_lower() && needed_by_plan_[e.place] > 1 && e.after(journal_[e.place]) == 0;
  });
}

void Search::fire_plan(const std::vector<Relaxation::PlanStep>& plan) {
  remaining_ = plan;
  count_needs(goal_, 1);
  for (const auto& step : remaining_) count_needs(step.transition, 1);
  const auto can_go_on = [&] {
    return !net_->enables(journal_.marking(), goal_) && !allowance_.is_spent() &&
           !is_out_of_memory();
  };
  // A harmful step fires only when no harmless one can.
  for (bool may_harm = false; can_go_on();) {
    const std::size_t before = steps_.size();
    for (Relaxation::PlanStep& step : remaining_) {
      while (step.repeats > 0 && net_->enables(journal_.marking(), step.transition) &&
             (may_harm || is_harmless(step.transition)) && can_go_on()) {
        fire(step.transition);
        may_harm = false;
        if (--step.repeats == 0) count_needs(step.transition, -1);
      }
    }
    budget_->spend_on(4 * remaining_.size());
    std::erase_if(remaining_, [](const auto& step) { return step.repeats == 0; });
    if (steps_.size() == before && std::exchange(may_harm, true)) break;
  }
  for (const auto& step : remaining_) count_needs(step.transition, -1);
  count_needs(goal_, -1);
}

void Search::fire(TransitionId transition) {
  budget_->spend_on(4 + 4 * net_->effects(transition).size());
  journal_.fire(*net_, transition);
  steps_.push_back(transition);
}

bool Search::is_out_of_memory() const {
  const std::size_t bytes = store_.bytes() + open_.size() * sizeof(Candidate) +
                            arrivals_.size() * sizeof(Arrival) +
                            steps_.size() * sizeof(TransitionId);
  return bytes > budget_->bytes_for_search() || steps_.size() > INT32_MAX;
}

}  // namespace sogtest
