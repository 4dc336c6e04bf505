#include "symbolic/pump.h"

#include <queue>

#include "model/marking_store.h"
#include "model/net_execution.h"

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
        blocked_(net.place_count()) {}

  std::optional<Pump> run(Allowance allowance) {
    visit({});
    while (!open_.empty() && !allowance.is_spent() && store_.bytes() < budget_.memory_limit() / 4) {
      const StateId state = open_.top().second;
      open_.pop();
      run_.restore(store_[state]);
      budget_.spend_on(run_.take_work());
      for (const TransitionId t : run_.enabled()) {
        if (allowance.is_spent()) break;
        journal_.restore(store_[state]);
        journal_.fire(net_, t);
        if (!visit({state, t})) continue;
        if (auto pump = pump_ending_at(static_cast<StateId>(store_.size() - 1))) return pump;
      }
    }
    return std::nullopt;
  }

 private:
  struct Arrival {
    StateId parent{};
    TransitionId by{};
    double record = 0;  ///< The most extra tokens on the way here.
  };

  /// Whether the journal's marking is new, and fuller than all before it on its path.
  bool visit(Arrival arrival) {
    budget_.spend_on(20 + 4 * journal_.touched().size());
    const auto [state, is_new] = store_.insert(journal_);
    if (!is_new) return false;
    double extra = 0;
    for (const PlaceId p : journal_.touched())
      extra += static_cast<double>(journal_[p] - net_.initial()[p]);
    const double record = arrivals_.empty() ? 0 : arrivals_[arrival.parent].record;
    arrival.record = std::max(extra, record);
    arrivals_.add(arrival);
    open_.emplace(extra, state);
    return extra > record;
  }

  std::optional<Pump> pump_ending_at(StateId last) {
    blocked_.clear();
    for (StateId state = last; state != StateId{0};) {
      for (const Effect& e : net_.effects(arrivals_[state].by)) {
        if (e.resets || e.has_maximum()) blocked_.insert(e.place);
      }
      state = arrivals_[state].parent;
      if (const auto place = growing_place(state)) {
        return Pump{*place, path_between(StateId{0}, state), path_between(state, last)};
      }
    }
    return std::nullopt;
  }

  /// A place that has grown since `ancestor`, provided that the journal's marking can pump.
  std::optional<PlaceId> growing_place(StateId ancestor) {
    budget_.spend(4);
    const auto shrank = [&](const Change& c) { return journal_[PlaceId{c.slot}] < c.value; };
    if (std::ranges::any_of(store_[ancestor], shrank)) return std::nullopt;
    Marking before = net_.initial();
    for (const Change& change : store_[ancestor]) before[PlaceId{change.slot}] = change.value;
    budget_.spend_on(before.size());
    std::optional<PlaceId> growing;
    for (const PlaceId place : net_.places()) {
      if (journal_[place] == before[place]) continue;
      if (journal_[place] < before[place] || blocked_.contains(place)) return std::nullopt;
      growing = growing.value_or(place);
    }
    return growing;
  }

  Path path_between(StateId from, StateId to) const {
    Path path;
    for (; to != from; to = arrivals_[to].parent) path.push_back(arrivals_[to].by);
    std::ranges::reverse(path);
    return path;
  }

  const Net& net_;
  Budget& budget_;
  NetExecution run_;
  MarkingJournal journal_;
  MarkingStore store_;
  IdVector<StateId, Arrival> arrivals_;
  std::priority_queue<std::pair<double, StateId>> open_;
  PlaceSet blocked_;
};

}  // namespace

std::optional<Pump> find_pump(const Net& net, Work work, Budget& budget) {
  return PumpSearch(net, budget).run({budget, work});
}

}  // namespace sogtest
