#include "suite/near_search.h"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace sogtest {
namespace {

struct Visit {
  const Snapshot* state;
  std::size_t parent = 0;
  TransitionId step{};
  std::size_t depth = 0;
};

Path path_to(Visit visit, const std::vector<Visit>& visits) {
  Path path(visit.depth);
  for (; visit.depth > 0; visit = visits[visit.parent]) path[visit.depth - 1] = visit.step;
  return path;
}

}  // namespace

void NearSearch::allow(std::span<const TransitionId> transitions) {
  for (const TransitionId transition : transitions) allowed_.insert(transition);
}

Snapshot NearSearch::after(const Snapshot& start, std::span<const TransitionId> steps) {
  run_->restore(start);
  for (const TransitionId transition : steps) run_->fire(transition);
  return run_->save();
}

std::vector<TransitionId> NearSearch::choices_in(const Snapshot& state) {
  run_->restore(state);
  std::vector<TransitionId> choices;
  std::ranges::copy_if(run_->enabled(), std::back_inserter(choices),
                       [&](TransitionId t) { return allowed_.contains(t); });
  std::ranges::sort(choices);
  return choices;
}

Path NearSearch::route(const Snapshot& start, std::size_t max_length, const IsGoal& is_goal) {
  constexpr std::size_t work_of_one = 100'000;
  constexpr std::size_t work_of_all = 20'000'000;
  const std::size_t end = std::min(work_ + work_of_one, work_of_all);
  std::set<Snapshot> seen{start};
  std::vector<Visit> visits{{&*seen.begin()}};
  try {
    for (std::size_t at = 0; at < visits.size() && visits[at].depth < max_length; ++at) {
      // A goal that is one step away is always found.
      if (at > 0 && work_ >= end) break;
      for (const TransitionId transition : choices_in(*visits[at].state)) {
        const auto [state, is_new] = seen.insert(after(*visits[at].state, {&transition, 1}));
        const Visit visit{&*state, at, transition, visits[at].depth + 1};
        if (is_goal(transition, *state)) return path_to(visit, visits);
        if (is_new) visits.push_back(visit);
        work_ += 1 + state->size();
      }
    }
  } catch (const std::overflow_error&) {
    // A number has outgrown the model, so the search ends here.
  }
  return {};
}

}  // namespace sogtest
