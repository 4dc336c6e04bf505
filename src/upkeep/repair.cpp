#include "upkeep/repair.h"

#include <algorithm>

#include <fmt/core.h>

#include "plan/selection.h"
#include "suite/guarded_model.h"
#include "suite/values.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

TestCarrier::TestCarrier(const Revision& revision, const PlanOptions& options)
    : revision_(revision),
      wire_(revision.after()),
      max_length_(options.max_length.value_or(SIZE_MAX)),
      flow_(revision.after()),
      guarded_(guarded_model(revision.after())),
      run_(guarded_->start()),
      navigator_(*guarded_),
      wanted_(revision.after().model->transition_count()),
      lost_(revision.before().model->transition_count()) {
  for (const TransitionId t : select_transitions(*revision.after().model, "--avoid", options.avoid))
    navigator_.avoid(t);
}

bool TestCarrier::can_fire(std::optional<TransitionId> transition) const {
  return transition && !navigator_.is_avoided(*transition) && run_->is_enabled(*transition);
}

std::string TestCarrier::why_blocked(Path path, TransitionId next) const {
  path.push_back(next);
  const std::vector<ValueFlow::UnsetUse> uses = flow_.unset_uses(path);
  if (uses.empty()) return "cannot fire";
  return fmt::format("uses ${{{}}} before that has a value", uses.front().name);
}

TestCarrier::Start TestCarrier::valid_start(const Test& old) {
  Start start;
  if (old.question && !reads_words(revision_.after()))
    start.fault = "the model no longer reads words";
  const auto note = [&](std::size_t step, std::string_view what) {
    if (start.fault) return;
    start.fault = fmt::format("step {}, {}, {}", step + 1,
                              quote(revision_.before().model->id(old.path[step])), what);
  };
  run_->restart();
  for (std::size_t step = 0; step < old.path.size(); ++step) {
    const std::optional<TransitionId> next = revision_.successor(old.path[step]);
    if (!next) note(step, "is gone");
    if (next && navigator_.is_avoided(*next)) note(step, "is avoided");
    if (step == max_length_) note(step, "is past --max-length");
    if (next && !can_fire(next)) note(step, why_blocked(start.path, *next));
    if (step == max_length_ || !can_fire(next)) break;
    if (revision_.is_reworded(*next)) note(step, "has other messages");
    if (!has_fitting_values(old, step, wire_[*next], wire_.bindings()))
      note(step, "needs other values");
    run_->fire(start.path.emplace_back(*next));
  }
  return start;
}

std::optional<TransitionId> TestCarrier::substitute_for(TransitionId old) const {
  const Action& action = revision_.before().action(old);
  std::vector<TransitionId> candidates(run_->enabled().begin(), run_->enabled().end());
  std::erase_if(candidates, [&](TransitionId t) { return !revision_.is_new(t) || !can_fire(t); });
  std::ranges::sort(candidates);
  for (const TransitionId t : candidates) {
    if (revision_.after().action(t) == action) return t;
  }
  for (const TransitionId t : candidates) {
    if (action.send && revision_.after().action(t).send == action.send) return t;
  }
  return std::nullopt;
}

/// A way from where the run is that ends in one of the steps.
std::optional<Path> TestCarrier::route_to(std::span<const TransitionId> old_steps, Budget& budget) {
  constexpr Work work_of_a_search = 20'000;
  budget.spend(work_of_a_search);
  wanted_.clear();
  for (const TransitionId old : old_steps) {
    const std::optional<TransitionId> now = revision_.successor(old);
    if (now && !navigator_.is_avoided(*now) && !lost_.contains(old)) wanted_.insert(*now);
  }
  if (wanted_.empty()) return std::nullopt;
  run_->anchor();
  std::optional<Path> route = navigator_.route(*run_, wanted_);
  run_->restore({});
  return route;
}

/// Leads the test to where the old one's step can fire or, failing that, a later one. Returns the
/// position of that step, or the end.
std::size_t TestCarrier::rejoin(const Test& old, std::size_t step, Test& test, Budget& budget) {
  constexpr std::size_t most_skipped = 1000;
  const auto rest =
      std::span(old.path).subspan(step, std::min(most_skipped, old.path.size() - step));
  std::optional<Path> route = route_to(rest.first(1), budget);
  if (!route) {
    lost_.insert(rest.front());
    route = route_to(rest, budget);
  }
  if (!route || test.path.size() + route->size() > max_length_) return old.path.size();
  while (revision_.successor(old.path[step]) != route->back()) ++step;
  route->pop_back();
  for (const TransitionId transition : *route) run_->fire(test.path.emplace_back(transition));
  return step;
}

Test TestCarrier::repaired(const Test& old, Budget& budget) {
  Test test{.id = old.id, .is_extra = old.is_extra};
  lost_.clear();
  run_->restart();
  try {
    for (std::size_t step = 0; step < old.path.size() && test.path.size() < max_length_;) {
      const std::optional<TransitionId> same = revision_.successor(old.path[step]);
      const std::optional<TransitionId> next =
          can_fire(same) ? same : substitute_for(old.path[step]);
      if (!next) {
        step = same ? rejoin(old, step, test, budget) : step + 1;
        continue;
      }
      if (const auto values = old.arguments.find(step++); values != old.arguments.end())
        test.arguments[test.path.size()] = values->second;
      run_->fire(*next);
      test.path.push_back(*next);
    }
  } catch (const LimitReached&) {
    // The test ends here. Planning meets the same limit next, and reports it.
  }
  return test;
}

}  // namespace sogtest
