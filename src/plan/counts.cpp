#include "plan/counts.h"

#include "plan/walk.h"

namespace sogtest {
namespace {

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

std::vector<Path> fire_counts(Workshop& workshop, const FiringCounts& counts) {
  Walk walk(workshop.problem.net, counts.firings, workshop.budget, workshop.random);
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
