#include "mutation/killing.h"

#include "mutation/hunt.h"
#include "mutation/judging.h"
#include "mutation/traces.h"
#include "plan/selection.h"
#include "suite/planning.h"
#include "suite/unset_values.h"
#include "suite/values.h"
#include "support/errors.h"

namespace sogtest::mutation {
namespace {

/// The suite with these tests, and with those that their labels need to send all their values.
Suite extended(Suite suite, std::vector<Test> tests, Budget& budget) {
  const std::size_t old_count = suite.tests.size();
  // Named first, they get no more steps: a loop for more values could hide a fault again.
  add_tests(suite, std::move(tests));
  deal_missing_values(suite);
  for (Test& test : std::span(suite.tests).subspan(old_count)) {
    test.is_extra = true;
    test.id.clear();  // The final one depends on the values too.
  }
  check_and_name_tests(suite);
  if (!suite.coverage.is_complete() && suite.options.criterion != Criterion::complete) {
    within_limits([&] {
      const Specification& specification = suite.specification;
      TargetMeter meter(*specification.model, specification.actions, suite.options, budget);
      recount(suite, meter);
    });
  }
  return suite;
}

class Killer {
 public:
  Killer(Population& population, Subject& subject, Suite& suite, Effort effort, Budget& budget)
      : subject_(subject),
        suite_(suite),
        budget_(budget),
        avoided_(select_transitions(*suite.specification.model, "--avoid", suite.options.avoid)),
        flow_(suite.specification),
        distinguisher_(subject, suite, {avoided_, &flow_}, effort, budget),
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

  std::set<std::string> unset_variables() {
    std::set<std::string> names;
    if (flow_.names().empty()) return names;
    const Variant model(distinguisher_.behaviour());
    for (const Mutant& mutant : population_.mutants) {
      if (!mutant.is_survivor()) continue;
      const Path path = path_showing(mutant.difference->trace, model, avoided_).value_or(Path());
      for (const ValueFlow::UnsetUse& use : flow_.unset_uses(path)) names.insert(use.name);
    }
    return names;
  }

 private:
  /// A survivor's own trace takes no heed of what a new test must keep to.
  std::optional<Difference> testable_difference(const Mutant& survivor) {
    const bool is_free = avoided_.empty() && flow_.names().empty();
    if (is_free || distinguisher_.allows(survivor.difference->trace)) return *survivor.difference;
    return distinguisher_.distinguish(survivor.patch).difference;
  }

  /// The survivors that a test can reach, the deepest first.
  std::vector<Quarry> quarries() {
    std::vector<Quarry> found;
    for (const Mutant& mutant : population_.mutants) {
      if (!mutant.is_survivor()) continue;
      std::optional<Difference> difference;
      within_limits([&] { difference = testable_difference(mutant); });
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
    for (const Trace& trace : traces) {
      auto path = path_showing(trace, model, avoided_);
      if (path && path->size() <= suite_.options.max_length.value_or(SIZE_MAX) &&
          flow_.unset_uses(*path).empty())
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

  std::vector<std::pair<Mutant*, Fate>> fates_after(std::span<const Test> tests) {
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
    if (tests.empty()) return;
    Suite stronger = extended(suite_, std::move(tests), budget_);
    const auto added = std::span(stronger.tests).subspan(suite_.tests.size());
    for (const auto& [mutant, fate] : fates_after(added)) mutant->fate = fate;
    suite_.tests = std::move(stronger.tests);
    suite_.coverage = std::move(stronger.coverage);
  }

  Subject& subject_;
  Suite& suite_;
  Budget& budget_;
  std::vector<TransitionId> avoided_;
  ValueFlow flow_;
  Distinguisher distinguisher_;
  Population& population_;
};

}  // namespace

std::set<std::string> kill_survivors(Population& population, Subject& subject, Suite& suite,
                                     Effort effort, bool model_strays, Budget& budget) {
  if (std::ranges::none_of(population.mutants, &Mutant::is_survivor)) return {};
  budget.set_stage("finding tests for the survivors");
  Killer killer(population, subject, suite, effort, budget);
  killer.run(model_strays);
  return killer.unset_variables();
}

}  // namespace sogtest::mutation
