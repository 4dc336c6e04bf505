#include "plan/shorten.h"

#include <fmt/core.h>

#include "plan/annealing.h"
#include "plan/counts.h"
#include "plan/editor.h"
#include "plan/tour.h"
#include "plan/witnesses.h"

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

/// Each stage runs only while the suite may still be longer than it need be.
class Shortener {
 public:
  Shortener(Workshop& workshop, ShortSuite& best)
      : shop_(workshop),
        problem_(workshop.problem),
        best_(best),
        best_cost_(problem_.cost_of(best.tests)) {}

  void run(std::int64_t effort) {
    constexpr Work least_for_bound = 20'000'000;
    shop_.budget.set_stage("shortening");
    polish(greedy_tour(shop_), {shop_.budget, 0});
    if (is_optimal()) return;
    const Work work = effort * work_for_unit_effort();
    const Work for_first_solution = effort * 3000 * static_cast<Work>(problem_.net.size());
    const LowerBound bound = find_lower_bound(
        problem_, best_cost_, {for_first_solution, least_for_bound + work / 8}, shop_.budget);
    best_.lower_bound = bound.cost;
    if (effort == 0) return;
    if (!is_optimal() && bound.counts) follow_counts(*bound.counts, work / 32);
    if (!is_optimal()) shorten_witnesses(work / 8);
    if (!is_optimal()) bound_by_depth(work / 8);
    if (!is_optimal()) try_other_starts(bound.counts, work / 6);
    if (!is_optimal()) improve(work);
  }

 private:
  bool is_optimal() const { return best_cost_ <= best_.lower_bound; }

  /// An edit costs about the size of the net, and a longer suite has more to edit.
  Work work_for_unit_effort() const {
    constexpr Work least = 1'000'000;
    constexpr Work most = 100'000'000;
    const Work edits = std::max<Work>(std::ssize(problem_.targets), best_cost_ / 4);
    return std::min(most, least + 200 * static_cast<Work>(problem_.net.size()) * edits);
  }

  /// The counts may not fire in any order. They then still guide a tour, which mends what is amiss.
  void follow_counts(const FiringCounts& counts, Work work) {
    polish(fire_counts(shop_, counts, CountOrder::loops_first), {shop_.budget, work});
    if (is_optimal()) return;
    polish(greedy_tour(shop_, walk_for_counts(shop_, counts, CountOrder::loops_first)),
           {shop_.budget, 0});
  }

  /// Walks find targets by long ways round, and tours fall back on witnesses.
  void shorten_witnesses(Work work) {
    for (const NoveltyOrder order : {NoveltyOrder::fewest_steps, NoveltyOrder::fewest_changes}) {
      witness_by_novelty(shop_.ledger, order, work / 2, shop_.budget);
    }
    for (const Allowance allowance(shop_.budget, work);
         !allowance.is_spent() && halve_deepest(work / 4);) {
    }
  }

  TransitionId deepest_target() const {
    return std::ranges::max(problem_.targets, {},
                            [&](TransitionId t) { return shop_.known_depth(t); });
  }

  /// Looks for the deepest targets afresh, from the witnesses of the others. One that was found by
  /// luck can cost more than all the rest of the suite. Returns whether that paid.
  bool halve_deepest(Work work) {
    constexpr std::size_t short_enough = 100;
    constexpr std::ptrdiff_t most_reopened = 100;
    const std::size_t deepest = shop_.known_depth(deepest_target());
    const auto is_deep = [&](TransitionId t) { return shop_.known_depth(t) > deepest / 2; };
    // Where many are deep, it is the net that is, and finding them all again would take long.
    if (deepest <= short_enough || std::ranges::count_if(problem_.targets, is_deep) > most_reopened)
      return false;
    Ledger fresh(problem_);
    for (const TransitionId target : problem_.targets) {
      const auto witness = shop_.ledger.witness(target);
      if (fresh.has_fired(target) || is_deep(target)) continue;
      shop_.budget.spend_on(4 * witness.size());
      fresh.add_witness({witness.begin(), witness.end()});
    }
    const std::vector<TransitionId> reopened = fresh.sorted_open();
    witness_by_walking(fresh, work / 2, shop_.budget, shop_.random);
    if (!fresh.open().empty()) witness_by_search(fresh, work / 2, shop_.budget, shop_.random);
    bool has_gained = false;
    for (const TransitionId target : reopened) {
      if (!fresh.has_fired(target)) continue;
      Path path(fresh.witness(target).begin(), fresh.witness(target).end());
      if (path.size() >= 2 * shop_.known_depth(target)) continue;
      shop_.pruner.keep_only_for_last(path);
      has_gained = has_gained || path.size() < shop_.known_depth(target);
      shop_.ledger.add_witness(std::move(path));
    }
    return has_gained;
  }

  std::vector<Path> make_start(int kind, const std::optional<FiringCounts>& counts) {
    if (!counts || kind % 2 == 0) return greedy_tour(shop_);
    if (kind == 1) return fire_counts(shop_, *counts, CountOrder::random);
    return greedy_tour(shop_, walk_for_counts(shop_, *counts, CountOrder::loops_first));
  }

  void try_other_starts(const std::optional<FiringCounts>& counts, Work work) {
    constexpr int most_starts = 200;
    const Allowance allowance(shop_.budget, work);
    for (int start = 0; start < most_starts && !is_optimal() && !allowance.is_spent(); ++start) {
      polish(make_start(start % 4, counts), allowance);
    }
  }

  void improve(Work work) {
    Allowance patience(shop_.budget, work / 3);
    anneal(shop_, best_.tests, work, [&](const Draft& draft) {
      if (keep_if_best(draft)) patience = {shop_.budget, work / 3};
      return !is_optimal() && !patience.is_spent();
    });
  }

  bool keep_if_best(const Draft& draft) {
    if (draft.cost() >= best_cost_) return false;
    best_cost_ = draft.cost();
    best_.tests = draft.tests();
    shop_.budget.set_stage(
        fmt::format("shortening: cost {}, lower bound {}", best_cost_, best_.lower_bound));
    return true;
  }

  /// Every suite has a test that is long enough for the deepest target.
  void bound_by_depth(Work work) {
    const TransitionId deepest = deepest_target();
    if (deepest == problem_.stand_in ||
        problem_.cost_of(shop_.path_to(deepest)) <= best_.lower_bound)
      return;
    Path path;
    shop_.search.find(problem_.net.initial(), deepest, {.work = work, .shortest = true}, path);
    best_.lower_bound = std::max(best_.lower_bound, static_cast<Cost>(shop_.search.least_length()) +
                                                        problem_.cost_of(Path{deepest}));
    if (!path.empty()) polish({path}, {shop_.budget, work});
  }

  void polish(std::vector<Path> tests, Allowance allowance) {
    Draft draft(problem_, std::move(tests));
    Editor editor(shop_, draft);
    if (!editor.complete(best_cost_ + best_cost_ / 8, allowance)) return;
    for (std::size_t test = 0; test < draft.tests().size(); ++test) editor.prune(test);
    draft.commit();
    keep_if_best(draft);
  }

  Workshop& shop_;
  const Problem& problem_;
  ShortSuite& best_;
  Cost best_cost_;
};

}  // namespace

void shorten(const Problem& problem, Ledger& ledger, std::int64_t effort, Budget& budget,
             Random& random, ShortSuite& best) {
  best = {sliced_witnesses(problem, ledger, budget), trivial_bound(problem)};
  if (problem.cost_of(best.tests) <= best.lower_bound) return;
  Workshop workshop(problem, ledger, budget, random);
  try {
    Shortener(workshop, best).run(effort);
  } catch (const TokenOverflow&) {
    // A search strayed past the largest count. The best suite so far does not, and stands.
  }
}

}  // namespace sogtest
