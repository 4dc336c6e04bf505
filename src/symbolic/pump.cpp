#include "symbolic/pump.h"

#include <queue>

#include "model/net_execution.h"
#include "model/search_tree.h"

namespace sogtest {
namespace {

/// Karp and Miller's test, on a search that always goes on from the fullest marking: a marking that
/// covers one of its ancestors can repeat the steps between them. That holds only if those steps
/// neither reset a growing place nor stop firing when it is too full.
class PumpSearch {
 public:
  PumpSearch(const Net& net, Budget& budget)
      : net_(net),
        budget_(budget),
        run_(net),
        journal_(net.initial()),
        tree_(journal_),
        blocked_(net.place_count()) {}

  std::optional<Pump> run(Allowance allowance) {
    std::priority_queue<std::pair<double, StateId>> open;
    IdVector<StateId, double> records(1);  // The most extra tokens on the way to each marking.
    open.emplace(0, SearchTree::root);
    while (!open.empty()) {
      const StateId state = open.top().second;
      open.pop();
      run_.restore(tree_[state]);
      budget_.spend_on(run_.take_work());
      for (const TransitionId t : run_.enabled()) {
        if (allowance.is_spent() || tree_.bytes() > budget_.bytes_for_search()) return std::nullopt;
        journal_.restore(tree_[state]);
        journal_.fire(net_, t);
        budget_.spend_on(20 + 8 * journal_.touched().size());
        const auto next = tree_.add(journal_, state, t);
        if (!next) continue;
        const double extra = extra_tokens();
        open.emplace(extra, *next);
        records.add(std::max(extra, records[state]));
        if (auto pump = extra > records[state] ? pump_ending_at(*next) : std::nullopt) return pump;
      }
    }
    return std::nullopt;
  }

 private:
  double extra_tokens() const {
    double extra = 0;
    for (const PlaceId p : journal_.touched())
      extra += static_cast<double>(journal_[p] - net_.initial()[p]);
    return extra;
  }

  std::optional<Pump> pump_ending_at(StateId last) {
    blocked_.clear();
    for (StateId state = last; state != SearchTree::root;) {
      for (const Effect& e : net_.effects(tree_.step(state))) {
        if (e.resets || e.has_maximum()) blocked_.insert(e.place);
      }
      state = tree_.parent(state);
      if (const auto place = growing_place(state))
        return Pump{*place, tree_.path_to(state), tree_.path_to(last, state)};
    }
    return std::nullopt;
  }

  /// A place that has grown since `ancestor`, provided that the journal's marking can pump.
  std::optional<PlaceId> growing_place(StateId ancestor) {
    budget_.spend(4);
    const auto shrank = [&](const Change& c) { return journal_[PlaceId{c.slot}] < c.value; };
    if (std::ranges::any_of(tree_[ancestor], shrank)) return std::nullopt;
    Marking before = net_.initial();
    for (const Change& change : tree_[ancestor]) before[PlaceId{change.slot}] = change.value;
    budget_.spend_on(before.size());
    std::optional<PlaceId> growing;
    for (const PlaceId place : net_.places()) {
      if (journal_[place] == before[place]) continue;
      if (journal_[place] < before[place] || blocked_.contains(place)) return std::nullopt;
      growing = growing.value_or(place);
    }
    return growing;
  }

  const Net& net_;
  Budget& budget_;
  NetExecution run_;
  MarkingJournal journal_;
  SearchTree tree_;
  PlaceSet blocked_;
};

}  // namespace

std::optional<Pump> find_pump(const Net& net, Work work, Budget& budget) {
  return PumpSearch(net, budget).run({budget, work});
}

}  // namespace sogtest
