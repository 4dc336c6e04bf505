#include "suite/planning.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/state_machine_net.h"
#include "oracle/brute_force.h"
#include "oracle/errors.h"
#include "oracle/nets.h"
#include "oracle/targets.h"
#include "support/errors.h"
#include "upkeep/suites.h"

namespace sogtest {
namespace {

using life::dot;
using life::generated;
using oracle::Targets;
using Ids = std::vector<std::string>;

std::string handing_over(const std::string& giver, const std::string& user) {
  return fmt::format(R"json({{"labels": {{"{}": {{"expect": {{"pattern": "(?P<id>.+)"}}}},
                                          "{}": {{"send": "use ${{id}}"}}}}}})json",
                     giver, user);
}

TEST(Planning, PutsACaptureBeforeItsUse) {
  const Suite suite = generated(dot("a -> b [label=use]; a -> c [label=login]; c -> a [label=back]",
                                    handing_over("login", "use")),
                                {.target = {"use"}});
  EXPECT_EQ(ids_of(*suite.specification.model, suite.tests.at(0).path),
            (Ids{"a -login-> c", "c -back-> a", "a -use-> b"}));
  EXPECT_TRUE(suite.coverage.is_complete());
  EXPECT_TRUE(suite.is_optimal());
}

TEST(Planning, SendsAParameterBeforeAReplyShowsIt) {
  const Suite suite = generated(dot("a -> a [label=get]; a -> a [label=set]", R"({
      "parameters": {"v": {"values": [1]}},
      "labels": {"set": {"send": "${v}"}, "get": {"expect": "${v}"}}})"));
  EXPECT_EQ(ids_of(*suite.specification.model, suite.tests.at(0).path),
            (Ids{"a -set-> a", "a -get-> a"}));
}

/// Rings that can each turn only after `use`, whose pairs no bound proves a suite to be best for.
Specification rings_after_use() {
  std::string net = "pl s (1)\ntr login s -> s\ntr use s -> a0 a1 a2 a3\n";
  for (int i = 0; i < 4; ++i) {
    net +=
        fmt::format("tr up{0} a{0} -> b{0}\n tr down{0} b{0} -> a{0}\n tr end{0} b{0} -> z\n", i);
    net += fmt::format("tr swap{0} b{0} a{1} -> a{0} b{1}\n", i, (i + 1) % 4);
  }
  return life::tina(net, handing_over("login", "use"));
}

TEST(Planning, SpendsNoTimeLimitOnPathsThatCannotRun) {
  // A clock that runs by work, and is out long before so much effort is.
  Budget budget({}, [polls = 0](const std::string&, double) mutable {
    if (++polls > 1000) throw TimeLimitReached("time is up");
  });
  const Plan plan =
      plan_runnable(rings_after_use(), {.effort = 10'000, .criterion = Criterion::pairs}, budget);
  EXPECT_EQ(plan.coverage.unknown, Ids{});
  EXPECT_EQ(plan.coverage.limits, Ids{"time is up"});
}

TEST(Planning, CoversTheNearestInputsIfTimeRunsOutOnListingStates) {
  Budget budget({}, [polls = 0](const std::string&, double) mutable {
    if (++polls == 1) throw TimeLimitReached("time is up");
  });
  const Plan plan = plan_runnable(life::tina("pl a (1)\ntr go a -> b\ntr back b -> a"),
                                  {.criterion = Criterion::inputs}, budget);
  EXPECT_EQ(plan.coverage.covered, 2);
  EXPECT_TRUE(plan.coverage.limits.at(0).starts_with("time is up while listing states"));
}

TEST(Planning, NamesTheStepThatNoPathGivesAValue) {
  const Suite suite =
      generated(dot("a -> b [label=use]; b -> c [label=login]; a -> a [label=idle]; "
                    "x -> a [label=lost]",
                    handing_over("login", "use")));
  EXPECT_EQ(suite.coverage.covered, 1);
  EXPECT_EQ(suite.coverage.unknown, (Ids{"a -use-> b", "b -login-> c"}));
  EXPECT_EQ(suite.coverage.dead.at(0).id, "x -lost-> a");
  EXPECT_EQ(
      suite.coverage.limits,
      Ids{R"(every path to 2 targets uses a variable before it has a value, such as ${id} at )"
          R"("a -use-> b"; let the model or the setup give it one first)"});
  EXPECT_EQ(suite.lower_bound, 2);
}

TEST(Planning, TakesNoStateForADeadlockJustBecauseAValueIsLacking) {
  const Suite suite = generated(dot("a -> b [label=go]; b -> c [label=use]; a -> a [label=login]",
                                    handing_over("login", "use")),
                                {.reach = {"deadlock"}});
  EXPECT_EQ(ids_of(*suite.specification.model, suite.tests.at(0).path),
            (Ids{"a -login-> a", "a -go-> b", "b -use-> c"}));
}

TEST(Planning, RefusesACompleteSuiteThatCouldNotRun) {
  const Specification machine =
      dot(R"(a -> a [label="use/no"]; a -> b [label="login/hi"]; b -> b [label="use/yes"];
             b -> b [label="login/hi"])",
          handing_over("hi", "use"));
  EXPECT_NE(oracle::input_error_of([&] {
              generated(machine, {.criterion = Criterion::complete});
            }).find("uses ${id} at \"a -use/no-> a\""),
            std::string::npos);
}

/// A model in which the first label captures what the last one uses.
struct Handover {
  explicit Handover(const std::shared_ptr<const Model>& model)
      : user(static_cast<LabelId>(model->labels().size() - 1)),
        specification(
            life::specified(model, handing_over(model->labels()[giver], model->labels()[user]))) {}

  /// As much of the path as can run.
  Path start_of(const Path& path) const {
    const auto first = std::ranges::find_if(path, [&](TransitionId t) {
      return specification.model->label(t) == giver || specification.model->label(t) == user;
    });
    const bool is_cut = first != path.end() && specification.model->label(*first) == user;
    return {path.begin(), is_cut ? first : path.end()};
  }

  /// The suite must run, count right, and meet all that a short path that can run meets.
  Suite expect_good_suite(const PlanOptions& options, const NetDrawing& net, std::size_t depth,
                          const std::function<Targets(const Path&)>& met) const {
    Suite suite = generated(specification, options);
    Targets covered;
    for (const Test& test : suite.tests) {
      EXPECT_EQ(start_of(test.path), test.path);
      covered.merge(met(test.path));
    }
    EXPECT_EQ(suite.coverage.covered, covered.size());
    const auto met_if_run = [&](const Path& path) { return met(start_of(path)); };
    EXPECT_TRUE(std::ranges::includes(covered, oracle::met_within(net, depth, met_if_run)));
    const Coverage plain = generated(life::specified(specification.model), options).coverage;
    EXPECT_EQ(suite.coverage.dead.size(), plain.dead.size());
    EXPECT_EQ(suite.coverage.targets(), plain.targets());
    EXPECT_LE(suite.lower_bound, suite.cost());
    EXPECT_FALSE(life::checked(suite, specification).is_stale());
    EXPECT_FALSE(life::updated(suite, specification).is_needed);
    return suite;
  }

  LabelId giver{0};
  LabelId user;
  Specification specification;
};

/// The automaton with its inputs made calls, which can capture.
std::shared_ptr<const Automaton> random_calls(std::uint64_t seed) {
  AutomatonDrawing drawing = oracle::random_automaton(seed)->drawing();
  Labels calls;
  for (const LabelId label : drawing.labels.ids()) calls.intern(drawing.labels[label].substr(1));
  drawing.labels = calls;
  return std::make_shared<Automaton>(std::move(drawing));
}

TEST(Planning, CoversAllThatCanRunOnRandomAutomata) {
  constexpr std::array criteria{Criterion::transitions, Criterion::states, Criterion::pairs};
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    const auto automaton = random_calls(seed);
    PlanOptions options{.criterion = criteria.at(seed % 3), .min_tests = 1 + seed % 4};
    if (seed % 6 < 2) options.method = Method::sog;
    Handover(automaton).expect_good_suite(
        options, state_machine_net(*automaton), 6,
        [&](const Path& path) { return oracle::met_by(*automaton, path, options.criterion); });
  }
}

/// The cheapest suite that can run, over the markings paired with whether the value is there.
std::int64_t least_cost(const Handover& handover, NetDrawing net, const Suite& suite) {
  const PlaceId given = net.places.add({"given"});
  net.transitions[TransitionId{0}].arcs.push_back({ArcKind::reset, given});
  net.transitions[TransitionId{0}].arcs.push_back({ArcKind::give, given});
  net.transitions[static_cast<TransitionId>(handover.user)].arcs.push_back({ArcKind::read, given});
  std::set<TransitionId> fired;
  for (const Test& test : suite.tests) fired.insert(test.path.begin(), test.path.end());
  return oracle::optimal_cost(oracle::explore(net, 1000), fired, 1);
}

TEST(Planning, CoversAllThatCanRunOnRandomNetsAndBoundsTheCost) {
  std::size_t tried = 0;
  for (std::uint64_t seed = 0; tried < 25; ++seed) {
    SCOPED_TRACE(seed);
    const auto model = std::make_shared<PetriNet>(oracle::random_net(seed));
    const NetDrawing& net = model->drawing();
    const oracle::StateSpace space = oracle::explore(net, 60);
    const Handover handover(model);
    if (!space.is_whole || !space.fireable.contains(static_cast<TransitionId>(handover.user)))
      continue;
    ++tried;
    const Suite suite = handover.expect_good_suite({}, net, 4, [&](const Path& path) {
      const Ids ids = ids_of(*model, path);
      return Targets(ids.begin(), ids.end());
    });
    EXPECT_LE(suite.lower_bound, least_cost(handover, net, suite));
    handover.expect_good_suite({.criterion = Criterion::states}, net, 4,
                               [&](const Path& path) { return oracle::places_along(net, path); });
    handover.expect_good_suite({.criterion = Criterion::inputs}, net, 4, [&](const Path& path) {
      const auto markings = oracle::markings_along(net, path).value();
      Targets met;
      for (std::size_t i = 0; i < path.size(); ++i)
        met.insert(fmt::format("{} {}", fmt::join(markings[i], ","), model->id(path[i])));
      return met;
    });
  }
}

}  // namespace
}  // namespace sogtest
