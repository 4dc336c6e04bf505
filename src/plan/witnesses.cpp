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

}  // namespace

void witness_by_walking(Ledger& ledger, Work patience, Budget& budget, Random& random) {
  Walk walk = walk_for_open_targets(ledger, budget, random);
  PerTransition<std::uint32_t> firings(ledger.live_net().transition_count());
  std::size_t missing = ledger.open().size();
  for (Allowance allowance(budget, patience); missing > 0 && !allowance.is_spent();) {
    const std::size_t idle_limit = std::size_t{16} << random.below(8);
    std::size_t useful = 0;
    while (missing > 0 && walk.path().size() < useful + idle_limit &&
           !walk.run().enabled().empty()) {
      if (const auto target = walk.owed_and_enabled()) {
        walk.fire(*target);
        useful = walk.path().size();
        allowance = {budget, patience};
        --missing;
        continue;
      }
      // The rarer of two picks leads away from the well-trodden.
      const TransitionId a = random.pick(walk.run().enabled());
      const TransitionId b = random.pick(walk.run().enabled());
      const TransitionId rarer = firings[a] <= firings[b] ? a : b;
      ++firings[rarer];
      walk.fire(rarer);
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
    // A target that is far from the start may be near the end of some witness.
    constexpr int detours = 4;
    for (int i = 0; i < detours && result != Search::Result::found && !ledger.witnesses().empty();
         ++i) {
      path = ledger.witnesses()[random.below(ledger.witnesses().size())];
      Marking marking = net.initial();
      for (const TransitionId t : path) net.fire(marking, t);
      budget.spend_on(8 * path.size());
      result = search.find(marking, target, {share / 2 / detours}, path);
    }
    if (result != Search::Result::found) continue;
    for (const TransitionId t : path) walk.fire(t);
    while (const auto next = walk.owed_and_enabled()) walk.fire(*next);
    ledger.add_witness(walk.restart());
    allowance = {budget, work};
  }
}

}  // namespace sogtest
