#include "plan/deadlock.h"

#include <map>

#include "model/net_execution.h"
#include "model/search_tree.h"
#include "plan/settle.h"
#include "sog/sog.h"
#include "support/errors.h"

namespace sogtest {
namespace {

/// Finds a shortest path if one is near, and otherwise shows how far away it must be.
void search_breadth_first(const Net& net, const TransitionSet& allowed, Work work, Budget& budget,
                          Deadlock& result) {
  const Allowance allowance(budget, work);
  NetExecution run(net);
  MarkingJournal journal(net.initial());
  SearchTree tree(journal);
  for (std::size_t next = 0, layer_end = 1; next < tree.size(); ++next) {
    if (next == layer_end) {
      layer_end = tree.size();
      ++result.least_length;
    }
    const auto state = static_cast<StateId>(next);
    run.restore(tree[state]);
    budget.spend_on(run.take_work());
    if (run.enabled().empty()) {
      result.path = tree.path_to(state);
      return;
    }
    for (const TransitionId t : run.enabled()) {
      if (allowance.is_spent() || tree.bytes() > budget.bytes_for_search()) return;
      if (!allowed.contains(t)) continue;
      journal.restore(tree[state]);
      journal.fire(net, t);
      budget.spend_on(40 + 16 * journal.touched().size());
      tree.add(journal, state, t);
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
      StateSpace space(net, model.drawing().units, allowed, budget);
      if (space.find_deadlock(result.path) != StateSpace::Outcome::done)
        throw LimitReached(explain_unbounded(model, *space.pump()));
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
