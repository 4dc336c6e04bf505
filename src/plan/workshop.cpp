#include "plan/workshop.h"

namespace sogtest {

Workshop::Workshop(const Problem& solved, const Ledger& witnesses, Budget& work, Random& chance)
    : problem(solved),
      ledger(witnesses),
      budget(work),
      random(chance),
      search(problem.net, budget, random),
      pruner(problem.net, budget),
      shortest_path_(problem.net.transition_count()) {
  search.relaxation().explore_all(problem.net.initial());
  for (const TransitionId t : IdRange<TransitionId>(problem.net.transition_count())) {
    depth.add(search.relaxation().price_to_enable(t));
  }
}

void Workshop::set_price(TransitionId transition, bool is_missing) {
  const auto noise = static_cast<Relaxation::Price>(random.below(step_price / 4));
  search.relaxation().set_price(transition, (is_missing ? step_price / 4 : step_price) + noise);
}

void Workshop::shake_prices(const TransitionSet& missing) {
  budget.spend_on(4 * problem.net.transition_count());
  for (const TransitionId t : problem.net.transitions()) set_price(t, missing.contains(t));
}

Path Workshop::path_to(TransitionId target) {
  Path& best = shortest_path_[target];
  const bool is_first_time = best.empty();
  Tally tally(problem.net.transition_count(), {&target, 1});
  const auto tidy = [&](Path& path) {
    tally.add(path);
    pruner.drop_idle_steps(path, tally);
    pruner.drop_detours(path, tally);
    tally.remove(path);
  };
  Path found;
  const std::size_t steps_before = problem.max_length - (problem.is_probe(target) ? 0 : 1);
  const bool is_found = search.find(problem.net.initial(), target,
                                    {(is_first_time ? 4 : 1) * quick_search(), steps_before},
                                    found) == Search::Result::found;
  if (is_first_time && !is_found) {
    const auto witness = ledger.witness(target);
    found.assign(witness.begin(), witness.end());
  }
  if (found.empty()) return best;
  const Path untidy = found;
  tidy(found);
  if (is_first_time || found.size() < best.size()) best = found;
  return is_found && untidy.size() == found.size() ? untidy : found;
}

}  // namespace sogtest
