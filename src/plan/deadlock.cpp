#include "plan/deadlock.h"

#include <map>

#include <fmt/core.h>

#include "model/marking_store.h"
#include "model/net_execution.h"
#include "sog/sog.h"
#include "support/errors.h"

namespace sogtest {
namespace {

/// Finds a shortest path if one is near, and otherwise shows how far away it must be.
void search_breadth_first(const Net& net, const TransitionSet& allowed, Work work, Budget& budget,
                          Deadlock& result) {
  struct Arrival {
    StateId parent;
    TransitionId by;
    std::size_t length;
  };
  const Allowance allowance(budget, work);
  NetExecution run(net);
  MarkingJournal journal(net.initial());
  MarkingStore store;
  IdVector<StateId, Arrival> arrivals(1);
  store.insert(journal);
  for (std::size_t next = 0; next < store.size() && !allowance.is_spent(); ++next) {
    auto state = static_cast<StateId>(next);
    result.least_length = arrivals[state].length;
    run.restore(store[state]);
    budget.spend_on(run.take_work());
    if (run.enabled().empty()) {
      for (result.path.emplace(); state != StateId{0}; state = arrivals[state].parent)
        result.path->push_back(arrivals[state].by);
      std::ranges::reverse(*result.path);
      return;
    }
    for (const TransitionId t : run.enabled()) {
      if (!allowed.contains(t)) continue;
      journal.restore(store[state]);
      journal.fire(net, t);
      budget.spend_on(40 + 16 * journal.touched().size());
      if (store.insert(journal).second) arrivals.add({state, t, arrivals[state].length + 1});
    }
  }
}

std::optional<Path> walk_at_random(const Net& net, const TransitionSet& allowed, Work work,
                                   Budget& budget, Random& random) {
  const Allowance allowance(budget, work);
  NetExecution run(net);
  while (!allowance.is_spent()) {
    Path path;
    for (std::size_t tries = std::size_t{16} << random.below(14);
         tries > 0 && !run.enabled().empty(); --tries) {
      budget.spend_on(10 + run.take_work());
      if (const TransitionId t = random.pick(run.enabled()); allowed.contains(t))
        run.fire(path.emplace_back(t));
    }
    if (run.enabled().empty()) return path;
    run.restart();
  }
  return std::nullopt;
}

/// For each transition, the negation of one guard that blocks it at the end of the path.
std::vector<Effect> guards_of_deadlock(const Net& net, const Path& path) {
  Marking marking = net.initial();
  for (const TransitionId t : path) net.fire(marking, t);
  std::map<PlaceId, Effect> guards;
  for (const TransitionId t : net.transitions()) {
    const Effect& unmet = *std::ranges::find_if(
        net.effects(t), [&](const Effect& e) { return !e.allows(marking[e.place]); });
    Effect& guard = guards.try_emplace(unmet.place, Effect{.place = unmet.place}).first->second;
    if (marking[unmet.place] < unmet.min) {
      guard.max = std::min(guard.max, unmet.min - 1);
    } else {
      guard.min = std::max(guard.min, unmet.max + 1);
    }
  }
  std::vector<Effect> effects;
  for (const auto& entry : guards) effects.push_back(entry.second);
  return effects;
}

}  // namespace

Deadlock find_deadlock(const PetriNet& model, const std::vector<TransitionId>& allowed,
                       Method method, Budget& budget, Random& random) {
  const Net& net = model.net();
  Deadlock result;
  try {
    budget.set_stage("looking for a deadlock");
    if (method == Method::automatic) {
      const Work work = 2'000'000 + 2000 * static_cast<Work>(net.size());
      const TransitionSet may_fire(net.transition_count(), allowed);
      search_breadth_first(net, may_fire, std::min<Work>(work, 50'000'000), budget, result);
      if (!result.path) result.path = walk_at_random(net, may_fire, work, budget, random);
    }
    if (!result.path) {
      DeadlockSearch search =
          find_deadlock_in_state_space({net, model.drawing().units}, allowed, budget);
      result.path = std::move(search.path);
      if (!result.path && search.outcome.kind != SymbolicOutcome::Kind::done) {
        throw LimitReached(fmt::format("the net is unbounded: place {} grows without end",
                                       model.id(search.outcome.pump->place)));
      }
    }
  } catch (const LimitReached& limit) {
    result.obstacle = limit.what();
    return result;
  }
  if (result.path) {
    result.guards = guards_of_deadlock(net, *result.path);
  } else {
    result.proof = {"sog", "does not occur: every reachable marking enables a transition"};
  }
  return result;
}

}  // namespace sogtest
