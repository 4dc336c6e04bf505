#include "mutation/killing.h"

#include <set>
#include <unordered_set>

#include "mutation/hunt.h"
#include "mutation/judging.h"
#include "mutation/traces.h"
#include "plan/selection.h"
#include "suite/unset_values.h"
#include "support/errors.h"

namespace sogtest::mutation {
namespace {

/// Moves the unknown transitions that a test now fires to the covered ones.
void update_coverage(Suite& suite) {
  if (suite.options.criterion != Criterion::transitions) return;
  std::unordered_set<std::string_view> fired;
  for (const Test& test : suite.tests) {
    for (const TransitionId t : test.path) fired.insert(suite.specification.model->id(t));
  }
  suite.coverage.covered += std::erase_if(
      suite.coverage.unknown, [&](const std::string& id) { return fired.contains(id); });
}

class Killer {
 public:
  Killer(Population& population, Subject& subject, Suite& suite, Effort effort, Budget& budget)
      : subject_(subject),
        suite_(suite),
        budget_(budget),
        avoided_(select_transitions(*suite.specification.model, "--avoid", suite.options.avoid)),
        distinguisher_(subject, suite, avoided_, effort, budget),
        population_(population) {}

  void run(bool model_strays) {
    const bool asks_questions = is_finite_automaton(suite_.specification);
    if (!asks_questions && !model_strays) add_long_tests();
    std::set<Trace> traces;
    for (const Quarry& quarry : quarries()) traces.insert(quarry.difference.trace);
    std::vector<Trace> longest_first(traces.begin(), traces.end());
    std::ranges::stable_sort(longest_first, std::greater(), &Trace::size);
    adopt(asks_questions ? questions_of(longest_first) : tests_of(longest_first));
  }

 private:
  /// The survivors that a test can reach, the deepest first.
  std::vector<Quarry> quarries() {
    std::vector<Quarry> found;
    for (const Mutant& mutant : population_.mutants) {
      if (!mutant.is_survivor()) continue;
      std::optional<Difference> difference = *mutant.difference;
      if (!avoided_.empty() &&
          !within_limits([&] { difference = distinguisher_.distinguish(mutant.patch).difference; }))
        continue;
      if (difference) found.push_back({&mutant.patch, std::move(*difference)});
    }
    std::ranges::stable_sort(found, std::greater(),
                             [](const Quarry& quarry) { return quarry.difference.trace.size(); });
    return found;
  }

  HuntOptions hunt_options() const {
    const bool has_pairs = std::ranges::all_of(suite_.specification.actions, [](const Action& a) {
      return a.is_internal() || (a.send && a.expect);
    });
    const std::size_t events_per_step = has_pairs ? 2 : 1;
    HuntOptions options{events_per_step * static_cast<std::size_t>(suite_.options.reset_cost)};
    if (const auto limit = suite_.options.max_length) options.max_length = events_per_step * *limit;
    return options;
  }

  /// Keeps a share of the time for trying what it has found.
  void add_long_tests() {
    constexpr double share_for_hunting = 0.8;
    const std::vector<Quarry> wanted = quarries();
    std::vector<Trace> traces;
    std::exception_ptr cut;
    budget_.allow_time_share(share_for_hunting);
    try {
      within_limits([&] {
        hunt(wanted, distinguisher_.behaviour(), distinguisher_.product(), hunt_options(), budget_,
             traces);
      });
    } catch (const TimeLimitReached&) {
      cut = std::current_exception();
    }
    budget_.allow_time_share(1);
    adopt(tests_of(traces));
    if (cut) std::rethrow_exception(cut);
  }

  std::vector<Test> tests_of(const std::vector<Trace>& traces) {
    std::vector<Test> tests;
    const Variant model(distinguisher_.behaviour());
    const ValueFlow flow(suite_.specification);
    for (const Trace& trace : traces) {
      auto path = path_showing(trace, model, avoided_);
      if (path && path->size() <= suite_.options.max_length.value_or(SIZE_MAX) &&
          flow.unset_uses(*path).empty())
        tests.push_back({.path = std::move(*path)});
    }
    return tests;
  }

  std::vector<Test> questions_of(const std::vector<Trace>& traces) const {
    std::vector<Test> tests;
    for (const Trace& trace : traces) {
      Symbols& word = tests.emplace_back().question.emplace();
      for (const Event event : trace) word.push_back(subject_.alphabet().name(event.message));
    }
    return tests;
  }

  /// Each test that is the first to do its best on some survivor, last first.
  std::vector<Test> needed(std::vector<Test> tests) {
    Trial trial(subject_, suite_.specification, tests, budget_);
    std::set<std::size_t, std::greater<>> firsts;
    for (const Mutant& mutant : population_.mutants) {
      Trial::Result result;
      if (mutant.is_survivor())
        within_limits([&] { result = trial.run(mutant.patch, mutant.difference->gaps); });
      if (result.found >= Catch::maybe) firsts.insert(result.test);
    }
    std::vector<Test> kept;
    for (const std::size_t test : firsts) kept.push_back(std::move(tests[test]));
    return kept;
  }

  std::vector<std::pair<Mutant*, Fate>> fates_after(const std::vector<Test>& tests) {
    Trial trial(subject_, suite_.specification, tests, budget_);
    std::vector<std::pair<Mutant*, Fate>> fates;
    for (Mutant& mutant : population_.mutants) {
      if (mutant.fate == Fate::killed || mutant.fate == Fate::equivalent) continue;
      Catch found = Catch::never;
      const Gaps gaps = mutant.difference ? mutant.difference->gaps : Gaps::unknown;
      within_limits([&] { found = trial.run(mutant.patch, gaps).found; });
      if (found >= (mutant.is_survivor() ? Catch::off_path : Catch::maybe))
        fates.emplace_back(&mutant, fate_when(found));
    }
    return fates;
  }

  void adopt(std::vector<Test> candidates) {
    std::vector<Test> tests = needed(needed(std::move(candidates)));
    for (const auto& [mutant, fate] : fates_after(tests)) mutant->fate = fate;
    const Wire wire(suite_.specification);
    ArgumentDealer dealer(wire, suite_.options.seed);
    for (Test& test : tests) test.arguments = dealer.deal(test.path);
    add_tests(suite_, std::move(tests));
    update_coverage(suite_);
  }

  Subject& subject_;
  Suite& suite_;
  Budget& budget_;
  std::vector<TransitionId> avoided_;
  Distinguisher distinguisher_;
  Population& population_;
};

}  // namespace

void kill_survivors(Population& population, Subject& subject, Suite& suite, Effort effort,
                    bool model_strays, Budget& budget) {
  if (std::ranges::none_of(population.mutants, &Mutant::is_survivor)) return;
  budget.set_stage("finding tests for the survivors");
  Killer(population, subject, suite, effort, budget).run(model_strays);
}

}  // namespace sogtest::mutation
