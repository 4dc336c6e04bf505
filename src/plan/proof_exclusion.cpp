#include <optional>

#include <boost/dynamic_bitset.hpp>
#include <fmt/core.h>

#include "plan/proofs.h"

namespace sogtest {
namespace {

/// Which pairs of places may hold a token at the same time (Kovalyov and Esparza, 1996). A place
/// paired with itself may hold two. Inhibitors, capacities and resets only ever take tokens or
/// firings away, so ignoring them keeps the relation too large, never too small.
class Concurrency {
 public:
  Concurrency(const Net& net, Budget& budget)
      : net_(net),
        budget_(budget),
        marked_(net.place_count()),
        beside_(net.place_count(), marked_),
        pending_(net.transition_count(), net.transitions()) {
    for (const PlaceId p : net.places()) marked_[index_of(p)] = net.initial()[p] > 0;
    for (const PlaceId p : net.places()) {
      if (net.initial()[p] > 0) beside_[p] = marked_;
      beside_[p][index_of(p)] = net.initial()[p] > 1;
    }
    while (!pending_.empty()) {
      const std::vector<TransitionId> round = pending_.members();
      pending_.clear();
      for (const TransitionId t : round) apply(t);
      // A transition that needs no token may fire beside any, so each new token concerns it.
      if (std::exchange(has_new_token_, false)) {
        for (const TransitionId t : sources_) pending_.insert(t);
      }
    }
  }

  /// Two tokens that the transition needs and that never exist together.
  std::optional<std::pair<PlaceId, PlaceId>> conflict(TransitionId transition) const {
    const auto effects = net_.effects(transition);
    budget_.spend_on(effects.size() * effects.size());
    for (auto a = effects.begin(); a != effects.end(); ++a) {
      if (a->min == 0) continue;
      if (a->min > 1 && !beside_[a->place][index_of(a->place)])
        return std::pair(a->place, a->place);
      for (auto b = std::next(a); b != effects.end(); ++b) {
        if (b->min > 0 && !beside_[a->place][index_of(b->place)])
          return std::pair(a->place, b->place);
      }
    }
    return std::nullopt;
  }

 private:
  using Places = boost::dynamic_bitset<>;

  /// The fewest tokens that the place holds after the firing, which count as new ones.
  static Tokens left(const Effect& effect) { return effect.after(effect.min); }

  void apply(TransitionId transition) {
    const auto effects = net_.effects(transition);
    const auto is_unmarked = [&](const Effect& e) {
      return e.min > 0 && !marked_[index_of(e.place)];
    };
    if (std::ranges::any_of(effects, is_unmarked) || conflict(transition)) return;
    budget_.spend_on((2 + effects.size()) * (8 + marked_.num_blocks()));
    bystanders_ = marked_;
    for (const Effect& e : effects) {
      if (e.min > 0) bystanders_ &= beside_[e.place];
    }
    if (std::ranges::none_of(effects, [](const Effect& e) { return e.min > 0; }))
      sources_.insert(transition);
    for (const Effect& a : effects) {
      if (left(a) == 0) continue;
      if (!marked_.test_set(index_of(a.place))) {
        has_new_token_ = true;
        wake(a.place);
      }
      fresh_ = bystanders_;
      for (const Effect& b : effects) {
        if (left(b) > (b.place == a.place ? 1 : 0)) fresh_.set(index_of(b.place));
      }
      pair_up(a.place, fresh_ -= beside_[a.place]);
    }
  }

  void pair_up(PlaceId place, const Places& others) {
    for (std::size_t other = others.find_first(); other != Places::npos;
         other = others.find_next(other)) {
      beside_[place].set(other);
      beside_[static_cast<PlaceId>(other)].set(index_of(place));
      wake(static_cast<PlaceId>(other));
    }
    if (others.any()) wake(place);
  }

  void wake(PlaceId place) {
    budget_.spend_on(4 + net_.uses(place).size());
    for (const Use& use : net_.uses(place)) {
      if (use.min > 0) pending_.insert(use.transition);
    }
  }

  const Net& net_;
  Budget& budget_;
  Places marked_;
  PerPlace<Places> beside_;
  TransitionSet pending_;
  TransitionSet sources_{net_.transition_count()};
  bool has_new_token_ = false;
  Places bystanders_;
  Places fresh_;
};

}  // namespace

void prove_by_exclusion(const Problem& problem, Ledger& ledger, Budget& budget) {
  constexpr std::size_t max_places = 12'000;  // The relation grows with the square of this.
  const Net& net = ledger.live_net();
  if (net.place_count() > max_places ||
      net.place_count() * net.place_count() / 8 > budget.bytes_for_search())
    return;
  const Concurrency concurrency(net, budget);
  for (const TransitionId t : net.transitions()) {
    const auto pair = concurrency.conflict(t);
    if (!pair) continue;
    const std::string& first = problem.model.id(pair->first);
    ledger.add_proof(
        t, {"exclusion",
            pair->first == pair->second
                ? fmt::format("needs several tokens in {}, which never holds more than one", first)
                : fmt::format("needs {} and {}, which are never marked together", first,
                              problem.model.id(pair->second))});
  }
}

}  // namespace sogtest
