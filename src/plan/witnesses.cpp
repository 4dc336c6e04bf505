#include "plan/witnesses.h"

#include "plan/search.h"
#include "plan/walk.h"

namespace sogtest {
namespace {

Walk walk_for_open_targets(Ledger& ledger, Budget& budget, Random& random) {
  const Net& net = ledger.live_net();
  PerTransition<std::int64_t> owed(net.transition_count());
  for (const TransitionId target : ledger.open()) owed[target] = 1;
  return {net, std::move(owed), budget, random};
}

/// The longest witness of a few transitions that help the target, directly or through others. A
/// target that is far from the start may be near the end of that.
Path path_to_neighbour(const Ledger& ledger, const Facts& facts, TransitionId target,
                       Random& random) {
  constexpr int max_steps_back = 30;
  std::span<const TransitionId> longest;
  TransitionId at = target;
  for (int step = 0; step < max_steps_back && !facts.needs(at).empty(); ++step) {
    const auto helpers = facts.helpers(random.pick(facts.needs(at)));
    if (!helpers.empty()) at = random.pick(helpers).transition;
    if (!ledger.has_fired(at)) continue;
    if (ledger.witness(at).size() > longest.size()) longest = ledger.witness(at);
    if (random.one_in(2)) break;
  }
  return {longest.begin(), longest.end()};
}

/// Mostly a transition that the last step enabled. The rarer of two picks leads away from the
/// well-trodden.
TransitionId random_step(const NetExecution& run, const PerTransition<std::uint32_t>& firings,
                         std::size_t odds_of_switching, Random& random) {
  const auto rarer_of = [&](std::span<const TransitionId> choices) {
    return random.pick_least_of(2, choices, [&](TransitionId t) { return firings[t]; });
  };
  if (!run.newly_enabled().empty() && !random.one_in(odds_of_switching)) {
    if (const TransitionId sequel = rarer_of(run.newly_enabled()); run.is_enabled(sequel))
      return sequel;
  }
  return rarer_of(run.enabled());
}

/// Fires the open targets that are enabled. Where many are open, it goes on to the nearest for as
/// long as that is easy, as a search from the start for each one would take quadratic time.
void follow_open_targets(const Ledger& ledger, Walk& walk, Search& search, Work work) {
  constexpr std::size_t many = 200;
  TransitionSet open = ledger.open();
  for (std::size_t seen = 0;;) {
    while (const auto next = walk.owed_and_enabled()) walk.fire(*next);
    for (; seen < walk.path().size(); ++seen) open.erase(walk.path()[seen]);
    if (open.size() < many) return;
    const auto target = search.relaxation().nearest(walk.run().marking(), open);
    Path path;
    if (!target ||
        search.find(walk.run().marking(), *target, {work}, path) != Search::Result::found)
      return;
    for (const TransitionId t : path) walk.fire(t);
  }
}

}  // namespace

void witness_by_walking(Ledger& ledger, Work patience, Budget& budget, Random& random) {
  Walk walk = walk_for_open_targets(ledger, budget, random);
  const Net& net = ledger.live_net();
  const Facts facts(net);
  PerTransition<std::uint32_t> firings(net.transition_count());
  for (Allowance allowance(budget, patience); !ledger.open().empty() && !allowance.is_spent();) {
    if (random.one_in(2)) {
      for (const TransitionId t :
           path_to_neighbour(ledger, facts, random.pick(ledger.open().members()), random))
        walk.fire(t);
    }
    const std::size_t idle_limit = std::size_t{16} << random.below(8);
    // Some targets need processes to interleave, and others need one to run alone for long.
    const std::size_t odds_of_switching = std::size_t{1} << (3 * random.below(4));
    std::size_t useful = 0;
    for (std::size_t idle = 0; idle < idle_limit && !walk.run().enabled().empty(); ++idle) {
      if (const auto target = walk.owed_and_enabled()) {
        walk.fire(*target);
        useful = walk.path().size();
        allowance = {budget, patience};
        idle = 0;
        continue;
      }
      const TransitionId step = random_step(walk.run(), firings, odds_of_switching, random);
      ++firings[step];
      walk.fire(step);
    }
    Path path = walk.restart();
    path.resize(useful);
    ledger.add_witness(std::move(path));
  }
}

void witness_by_search(Ledger& ledger, Work work, Budget& budget, Random& random) {
  const Net& net = ledger.live_net();
  Search search(net, budget, random);
  Walk walk = walk_for_open_targets(ledger, budget, random);
  std::vector<TransitionId> targets = ledger.sorted_open();
  random.shuffle(targets);
  const Work share =
      std::max<Work>(work / static_cast<Work>(targets.size()), 20 * static_cast<Work>(net.size()));
  Allowance allowance(budget, work);
  for (const TransitionId target : targets) {
    if (!ledger.open().contains(target)) continue;
    if (allowance.is_spent()) return;
    for (const TransitionId t : net.transitions()) {
      search.relaxation().set_price(t, static_cast<Relaxation::Price>(4 + random.below(4)));
    }
    budget.spend_on(4 * net.transition_count());
    Path path;
    Search::Result result = search.find(net.initial(), target, {share / 2}, path);
    if (result == Search::Result::impossible) {
      ledger.add_proof(target, {"exhaustive-search",
                                "is enabled in none of the markings that could lead to it"});
      continue;
    }
    constexpr int detours = 6;
    for (int i = 0; i < detours && result != Search::Result::found; ++i) {
      path = path_to_neighbour(ledger, search.relaxation().facts(), target, random);
      Marking marking = net.initial();
      for (const TransitionId t : path) net.fire(marking, t);
      budget.spend_on(8 * path.size());
      result = search.find(marking, target, {share / 2 / detours}, path);
    }
    if (result != Search::Result::found) continue;
    for (const TransitionId t : path) walk.fire(t);
    follow_open_targets(ledger, walk, search, share / 4);
    ledger.add_witness(walk.restart());
    allowance = {budget, work};
  }
}

}  // namespace sogtest
