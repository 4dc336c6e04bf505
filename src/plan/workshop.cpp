#include "plan/workshop.h"

namespace sogtest {

Workshop::Workshop(const Problem& solved, Ledger& witnesses, Budget& work, Random& chance)
    : problem(solved),
      ledger(witnesses),
      budget(work),
      random(chance),
      search(problem.net, budget, random),
      pruner(problem.net, budget) {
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
  const std::size_t steps_before = problem.max_length - problem.length_of({&target, 1});
  Path path;
  if (search.find(problem.net.initial(), target, {quick_search(), steps_before}, path) !=
      Search::Result::found) {
    path.assign(ledger.witness(target).begin(), ledger.witness(target).end());
  }
  pruner.keep_only_for_last(path);
  ledger.add_witness(path);
  const auto best = ledger.witness(target);
  return path.size() > best.size() + best.size() / 4 ? Path(best.begin(), best.end()) : path;
}

}  // namespace sogtest
