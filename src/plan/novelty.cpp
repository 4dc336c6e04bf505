#include <bit>
#include <queue>

#include "model/net_execution.h"
#include "model/search_tree.h"
#include "plan/witnesses.h"

namespace sogtest {
namespace {

/// Remembers which pairs of token counts have been seen together. It is a table of hashed bits: a
/// collision only loses a marking that might have been worth keeping.
class PairTable {
 public:
  explicit PairTable(std::size_t bits) : seen_(std::bit_ceil(bits)) {}

  /// Whether a place that the effects changed shows a new pair.
  bool add(std::span<const Effect> effects, const MarkingJournal& journal) {
    bool is_novel = false;
    for (const Effect& effect : effects) {
      if (!effect.may_change()) continue;
      const std::uint64_t changed = atom(effect.place, journal);
      for (const PlaceId other : journal.touched()) {
        auto bit = seen_[(changed * atom(other, journal) >> 32U) & (seen_.size() - 1)];
        is_novel = is_novel || !bit;
        bit = true;
      }
    }
    return is_novel;
  }

 private:
  static std::uint64_t atom(PlaceId place, const MarkingJournal& journal) {
    return hash_of(place, journal[place]) | 1U;
  }

  std::vector<bool> seen_;
};

}  // namespace

void witness_by_novelty(Ledger& ledger, NoveltyOrder order, Work work, Budget& budget) {
  const Allowance allowance(budget, work);
  const Net& net = ledger.live_net();
  const std::size_t memory = budget.bytes_for_search();
  PairTable pairs(
      std::min({static_cast<std::size_t>(work), 64 * net.size() * net.place_count(), memory}));
  NetExecution run(net);
  MarkingJournal journal(net.initial());
  SearchTree tree(journal);
  TransitionSet fired(net.transition_count());
  using Entry = std::pair<std::size_t, StateId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(0, SearchTree::root);
  while (!open.empty() && fired.size() < net.transitions().size()) {
    const StateId state = open.top().second;
    open.pop();
    run.restore(tree[state]);
    budget.spend_on(2 * run.take_work());
    for (const TransitionId t : run.enabled()) {
      if (allowance.is_spent() || tree.bytes() > memory) return;
      if (fired.insert(t)) {
        Path path = tree.path_to(state);
        path.push_back(t);
        budget.spend_on(4 * path.size());
        ledger.add_witness(std::move(path));
      }
      journal.restore(tree[state]);
      journal.fire(net, t);
      budget.spend_on(20 + (8 + 2 * net.effects(t).size()) * journal.touched().size());
      const auto next =
          pairs.add(net.effects(t), journal) ? tree.add(journal, state, t) : std::nullopt;
      if (next)
        open.emplace(order == NoveltyOrder::fewest_changes ? journal.touched().size() : 0, *next);
    }
  }
}

}  // namespace sogtest
