#include "plan/counts.h"

#include "plan/walk.h"

namespace sogtest {
namespace {

/// How far each firing is from the tokens that the tests leave behind. A walk that takes the
/// nearest way out of a place last strands no loop there, as in the proof of the BEST theorem.
PerTransition<std::uint32_t> distances_to_end(const Net& net, const FiringCounts& counts) {
  PerTransition<std::uint32_t> distance(net.transition_count(), UINT32_MAX);
  PerTransition<std::uint32_t> outputs(net.transition_count());
  PerPlace<std::uint32_t> of_place(net.place_count());
  PlaceSet reached(net.place_count());
  for (const PlaceId place : net.places()) {
    double left = static_cast<double>(counts.tests) * static_cast<double>(net.initial()[place]);
    for (const Use& use : net.uses(place)) {
      left += static_cast<double>(counts.firings[use.transition]) * static_cast<double>(use.gain());
      outputs[use.transition] += use.may_raise() ? 1 : 0;
    }
    if (left > 0) reached.insert(place);
  }
  const auto reach = [&](TransitionId t, std::uint32_t steps) {
    distance[t] = steps;
    if (counts.firings[t] == 0) return;
    for (const Effect& e : net.effects(t)) {
      if (e.may_lower() && reached.insert(e.place)) of_place[e.place] = steps;
    }
  };
  for (const TransitionId t : net.transitions()) {
    if (outputs[t] == 0) reach(t, 1);
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const PlaceId place = reached.members()[next];
    for (const Use& use : net.uses(place)) {
      if (use.may_raise() && --outputs[use.transition] == 0)
        reach(use.transition, of_place[place] + 1);
    }
  }
  return distance;
}

class Splicer {
 public:
  Splicer(Workshop& workshop, PerTransition<std::int64_t> owed)
      : shop_(workshop),
        net_(workshop.problem.net),
        owed_(std::move(owed)),
        failures_(owed_.size()),
        run_(net_) {}

  /// Loops that it adds are walked in turn, so that loops within loops are found in one pass.
  void splice_into(Path& test) {
    Path ahead(test.rbegin(), test.rend());
    test.clear();
    run_.restart();
    std::vector<TransitionId> offers(run_.enabled().begin(), run_.enabled().end());
    for (;;) {
      for (const TransitionId first : offers) {
        if (owed_[first] == 0 || !run_.is_enabled(first) ||
            !shop_.random.one_in(1 + failures_[first]))
          continue;
        const Path loop = find_loop(first, shop_.problem.max_length - test.size() - ahead.size());
        failures_[first] += loop.empty() ? 1 : 0;
        ahead.insert(ahead.end(), loop.rbegin(), loop.rend());
      }
      if (ahead.empty()) return;
      run_.fire(test.emplace_back(ahead.back()));
      ahead.pop_back();
      offers = run_.newly_enabled();
      shop_.budget.spend_on(20 + 2 * run_.take_work());
    }
  }

 private:
  /// Owed firings, from `first` on, that come back to the current marking; none if they get stuck.
  Path find_loop(TransitionId first, std::size_t max_length) {
    run_.anchor();
    Path loop;
    for (std::vector<TransitionId> offers{first}; !offers.empty() && loop.size() < max_length;) {
      const TransitionId t = offers.back();
      if (owed_[t] == 0 || !run_.is_enabled(t)) {
        offers.pop_back();
        continue;
      }
      --owed_[t];
      run_.fire(loop.emplace_back(t));
      shop_.budget.spend_on(20 + 2 * run_.take_work());
      if (run_.is_at_anchor()) return loop;
      offers.insert(offers.end(), run_.newly_enabled().begin(), run_.newly_enabled().end());
    }
    run_.restore({});
    for (const TransitionId t : loop) ++owed_[t];
    return {};
  }

  Workshop& shop_;
  const Net& net_;
  PerTransition<std::int64_t> owed_;
  PerTransition<std::size_t> failures_;
  NetExecution run_;
};

}  // namespace

Walk walk_for_counts(Workshop& workshop, const FiringCounts& counts, CountOrder order) {
  const Net& net = workshop.problem.net;
  PerTransition<std::uint32_t> urgency = order == CountOrder::loops_first
                                             ? distances_to_end(net, counts)
                                             : PerTransition<std::uint32_t>(net.transition_count());
  // A step that changes nothing, such as a probe, is in no other's way, and may get no other turn.
  for (const TransitionId t : net.transitions()) {
    if (std::ranges::none_of(net.effects(t), &Effect::may_change)) urgency[t] = UINT32_MAX;
  }
  return {net, counts.firings, workshop.budget, workshop.random, std::move(urgency)};
}

std::vector<Path> fire_counts(Workshop& workshop, const FiringCounts& counts, CountOrder order) {
  Walk walk = walk_for_counts(workshop, counts, order);
  std::vector<Path> tests;
  while (std::ssize(tests) < counts.tests && walk.owed_and_enabled()) {
    while (walk.path().size() < workshop.problem.max_length && walk.owed_and_enabled())
      walk.fire(*walk.owed_and_enabled());
    tests.push_back(walk.restart());
  }
  Splicer splicer(workshop, walk.owed());
  for (Path& test : tests) splicer.splice_into(test);
  return tests;
}

}  // namespace sogtest
