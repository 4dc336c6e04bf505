#include "plan/shorten.h"

#include <fmt/core.h>

#include "plan/editor.h"
#include "plan/tour.h"

namespace sogtest {
namespace {

/// The witnesses as they are, less the steps that no target depends on.
std::vector<Path> sliced_witnesses(const Problem& problem, const Ledger& ledger, Budget& budget) {
  Tally tally(problem.net.transition_count(), problem.targets);
  std::vector<Path> tests;
  std::vector<TransitionId> targets = problem.targets;
  std::ranges::stable_sort(targets, std::greater(),
                           [&](TransitionId t) { return ledger.witness(t).size(); });
  for (const TransitionId target : targets) {
    if (!tally.missing().contains(target)) continue;
    tests.emplace_back(ledger.witness(target).begin(), ledger.witness(target).end());
    tally.add(tests.back());
  }
  Pruner pruner(problem.net, budget);
  for (Path& test : tests) pruner.drop_idle_steps(test, tally);
  std::erase_if(tests, [](const Path& test) { return test.empty(); });
  return tests;
}

class Shortener {
 public:
  Shortener(Workshop& workshop, ShortSuite& best)
      : shop_(workshop),
        problem_(workshop.problem),
        best_(best),
        best_cost_(problem_.cost_of(best.tests)) {}

  void run(Work work) {
    polish(greedy_tour(shop_));
    debug("tour");
    if (is_optimal()) return;
    const LowerBound bound =
        find_lower_bound(problem_, best_cost_, 20'000'000 + work / 8, shop_.budget);
    best_.lower_bound = bound.cost;
    debug("bound");
    const Allowance for_starts(shop_.budget, work / 6);
    for (int start = 0; start < 200 && !is_optimal() && !for_starts.is_spent(); ++start) {
      polish(bound.counts && start % 2 == 0 ? fire_counts(shop_, *bound.counts)
                                            : greedy_tour(shop_));
      if (start < 4) debug("start");
    }
    debug("starts");
    anneal(work);
    debug("anneal");
  }

 private:
  void debug(const char* s) {
    if (getenv("SOG_DEBUG"))
      fmt::print(stderr, "{:.3f} {} best {} last {} lb {} tests {} spent {}\n", clock() / 1e6, s,
                 best_cost_, last_, best_.lower_bound, best_.tests.size(), shop_.budget.spent());
  }
  Cost last_ = 0;
  bool is_optimal() const { return best_cost_ <= best_.lower_bound; }

  bool keep_if_best(const Draft& draft) {
    if (draft.cost() >= best_cost_) return false;
    best_cost_ = draft.cost();
    best_.tests = draft.tests();
    shop_.budget.set_stage(
        fmt::format("shortening: cost {}, lower bound {}", best_cost_, best_.lower_bound));
    return true;
  }

  void polish(std::vector<Path> tests) {
    Draft draft(problem_, std::move(tests));
    Editor editor(shop_, draft);
    if (!editor.complete(best_cost_ + best_cost_ / 8, false) && !draft.missing().empty()) return;
    for (std::size_t test = 0; test < draft.tests().size(); ++test) editor.prune(test);
    draft.commit();
    last_ = draft.cost();
    keep_if_best(draft);
  }

  Editor::Spot pick_spot(Draft& draft) {
    Editor::Spot spot{};
    for (int tries = 0; tries < 8; ++tries) {
      spot.test = shop_.random.below(draft.tests().size());
      spot.step = shop_.random.below(draft.tests()[spot.test].size());
      if (draft.tally().is_spare(draft.tests()[spot.test][spot.step])) break;
    }
    return spot;
  }

  int ruin(Draft& draft, Editor& editor) {
    Random& random = shop_.random;
    const auto [test, step] = pick_spot(draft);
    const std::size_t size = draft.tests()[test].size();
    const std::size_t reach = std::size_t{1} << random.below(5);
    const std::size_t first = step - std::min(step, random.below(reach));
    const std::size_t last = std::min(size, step + 1 + random.below(reach));
    const std::size_t kind = random.below(10);
    if (kind < 4) {
      editor.cut(test, first, last);
      return 0;
    }
    if (kind < 6) {
      editor.reroute(test, first, last);
      return 1;
    }
    if (kind < 8) {
      const auto spots = editor.likely_spots(draft.tests()[test][step], 3);
      for (const Editor::Spot other : spots) {
        if (other.test == test) continue;
        editor.cross(test, step, other.test, other.step);
        return 2;
      }
    }
    if (kind < 9 && size < 60) {
      editor.cut(test, 0, size);
      return 3;
    }
    editor.cut(test, size - std::min(size, reach), size);
    return 4;
  }

  void anneal(Work work) {
    Draft draft(problem_, best_.tests);
    Editor editor(shop_, draft);
    const Allowance allowance(shop_.budget, work);
    long tried[5]{}, gain[5]{}, accepted[5]{}, spent[5]{};
    for (std::size_t move = 0; !is_optimal() && !allowance.is_spent(); ++move) {
      if (move % 8 == 0) shop_.shake_prices(draft.missing());
      Cost ceiling = draft.cost();
      const Cost before = ceiling;
      const Work w = shop_.budget.spent();
      static const int odds = getenv("ODDS") ? atoi(getenv("ODDS")) : 20;
      while (shop_.random.one_in(odds)) ++ceiling;
      const int kind = ruin(draft, editor);
      ++tried[kind];
      if (!editor.complete(ceiling, true))
        draft.roll_back(0);
      else
        ++accepted[kind];
      gain[kind] += std::max<Cost>(0, before - draft.cost());
      spent[kind] += shop_.budget.spent() - w;
      draft.commit();
      keep_if_best(draft);
    }
    if (getenv("SOG_DEBUG"))
      for (int k = 0; k < 5; ++k)
        fmt::print(stderr, "  move {} tried {} accepted {} gain {} work {}M\n", k, tried[k],
                   accepted[k], gain[k], spent[k] / 1000000);
  }

  Workshop& shop_;
  const Problem& problem_;
  ShortSuite& best_;
  Cost best_cost_;
};

}  // namespace

void shorten(const Problem& problem, const Ledger& ledger, std::int64_t effort, Budget& budget,
             Random& random, ShortSuite& best) {
  best = {sliced_witnesses(problem, ledger, budget), trivial_bound(problem)};
  if (problem.cost_of(best.tests) <= best.lower_bound) return;
  Workshop workshop(problem, ledger, budget, random);
  const auto size = static_cast<Work>(problem.net.size());
  Shortener(workshop, best)
      .run(effort *
           std::min<Work>(100'000'000,
                          200 * size * static_cast<Work>(problem.targets.size()) + 1'000'000));
}

}  // namespace sogtest
