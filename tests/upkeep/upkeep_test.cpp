#include <algorithm>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "oracle/errors.h"
#include "suites.h"
#include "upkeep/touched.h"

namespace sogtest {
namespace {

using life::checked;
using life::dot;
using life::generated;
using life::tina;
using life::updated;
using Ids = std::vector<std::string>;

const std::string ring = "pl p (1)\ntr a p -> q\ntr b q -> r\ntr c r -> p\n";

Ids changed(const Specification& before, const Specification& after) {
  Ids names;
  for (const Difference& difference : differences_between(before, after))
    names.push_back(difference.name);
  return names;
}

Ids path_of(const Suite& suite, std::size_t test) {
  return ids_of(*suite.specification.model, suite.tests.at(test).path);
}

Specification counter(const std::string& setup, const std::string& guard) {
  constexpr const char* text = R"({{"format": "sogtest-model", "version": 1, "type": "automaton",
    "initial": "a", "setup": [{{"actions": ["{}"]}}],
    "states": [{{"id": "a"}}, {{"id": "b", "requirements": ["R"]}}],
    "transitions": [{{"id": "up", "from": "a", "to": "a", "actions": ["n++"]}},
                    {{"id": "out", "from": "a", "to": "b", "guard": "{}"}}]}})";
  return life::specified(oracle::model_of("m.json", fmt::format(text, setup, guard)));
}

TEST(Differences, IgnoreOrderLayoutAndComments) {
  EXPECT_EQ(changed(tina("pl p (1)\npl q (2)\ntr a p q -> r\ntr b r -> p\n"),
                    tina("# note\npl q (2)\ntr b r -> p\n\ntr a q   p -> r\npl p (1)\n")),
            Ids{});
  EXPECT_EQ(changed(dot("a -> b [label=x]; b -> a [label=y]"),
                    dot("b [color=red]; b -> a [label=y]; /* note */ a -> b [label=\"x\"]")),
            Ids{});
  EXPECT_EQ(changed(counter("n = 0; m = 1", "n == 2"), counter("m=1; n=0", "(n==2)")), Ids{});
}

TEST(Differences, NameEachThingThatChanged) {
  EXPECT_EQ(changed(tina(ring), tina("pl p (2)\ntr a p*2 -> q\ntr b q -> r\ntr d r -> p\n")),
            (Ids{"p", "a", "c", "d"}));
  EXPECT_EQ(changed(counter("n = 0", "n == 2"), counter("n = 1", "n >= 2")), (Ids{"setup", "out"}));
  EXPECT_EQ(
      changed(tina(ring), tina(ring, R"({"line_ending": "\r\n", "labels": {"b": {"send": "B"}}})")),
      (Ids{"b", "line_ending"}));
}

TEST(Check, SaysWhereATestBreaksAndWhatIsNotCovered) {
  const Standing standing = checked(generated(tina(ring)), tina(ring + "tr b s ->\n"));
  ASSERT_EQ(standing.broken.size(), 1);
  EXPECT_EQ(standing.broken[0].fault, R"(step 2, "b", cannot fire)");
  EXPECT_EQ(standing.uncovered, (Ids{"b", "c"}));
}

TEST(Check, DoesNotTakeADeadTargetOnTrust) {
  Suite suite = generated(tina(ring));
  suite.tests[0].path.pop_back();
  suite.coverage.covered = 2;
  suite.coverage.dead = {{"c", "sog", "is said to be dead"}};
  EXPECT_TRUE(checked(suite, tina(ring)).is_stale());
  const Update update = updated(suite, tina(ring));
  EXPECT_TRUE(update.is_needed);
  EXPECT_EQ(update.suite.coverage.covered, 3);
}

const std::string three_states =
    R"(a -> b [label="x/0"]; b -> c [label="x/0"]; c -> a [label="x/1"];
    a -> a [label="y/0"]; b -> a [label="y/0"]; c -> b [label="y/0"])";

TEST(Check, NoticesATestTakenOutOfACompleteSuite) {
  const Specification machine = dot(three_states);
  Suite suite = generated(machine, {.criterion = Criterion::complete, .extra_states = 1});
  EXPECT_FALSE(checked(suite, machine).is_stale());
  suite.tests.erase(
      std::ranges::max_element(suite.tests, {}, [](const auto& test) { return test.path.size(); }));
  EXPECT_TRUE(checked(suite, machine).is_stale());
  const Update update = updated(suite, machine);
  EXPECT_NE(update.added, Ids{});
  EXPECT_FALSE(checked(update.suite, machine).is_stale());
}

TEST(Check, FindsAFreshCompleteSuiteCurrentWithExtraStates) {
  for (const std::string& edges :
       {three_states + R"(; lost -> a [label="x/0"])",
        std::string(R"(a -> a [label="x/0"]; a -> a [label="y/1"]; a -> a [label="z/0"])")}) {
    const Specification machine = dot(edges);
    const Suite suite = generated(machine, {.criterion = Criterion::complete, .extra_states = 2});
    EXPECT_FALSE(checked(suite, machine).is_stale()) << edges;
  }
}

TEST(Check, DoesNotTakeTheBoundOfACompleteSuiteOnTrust) {
  const Specification machine = dot(three_states);
  Suite suite = generated(machine, {.criterion = Criterion::complete});
  suite.coverage.max_states = 5;
  EXPECT_TRUE(checked(suite, machine).is_stale());
  const Update corrected = updated(suite, machine);
  EXPECT_TRUE(corrected.is_needed);
  EXPECT_EQ(corrected.suite.coverage.max_states, 3);
  suite.options.extra_states = 2;
  EXPECT_TRUE(checked(suite, machine).is_stale());
}

TEST(Check, ThatRunsOutOfTimeDoesNotVouchForACompleteSuite) {
  const Specification machine = dot(three_states);
  Budget budget({.seconds = 0});
  const Standing standing =
      check_suite(generated(machine, {.criterion = Criterion::complete}), machine, budget);
  EXPECT_FALSE(standing.is_stale());
  EXPECT_EQ(standing.limits.size(), 1);
}

TEST(Update, RepairsATestByADetourUnderItsOldId) {
  const Suite old = generated(tina(ring));
  const Update update =
      updated(old, tina("pl p (1)\ntr a p -> q\ntr x q -> s\ntr b s -> r\ntr c r -> p\n"));
  EXPECT_EQ(update.repaired, Ids{old.tests[0].id});
  EXPECT_EQ(update.suite.tests.size(), 1);
  EXPECT_EQ(path_of(update.suite, 0), (Ids{"a", "x", "b", "c"}));
}

TEST(Update, FollowsARenamedStateAndAChangedOutput) {
  const Update update = updated(generated(dot(R"(a -> b [label="x/0"]; b -> c [label="y/0"])")),
                                dot(R"(a -> z [label="x/0"]; z -> c [label="y/1"])"));
  EXPECT_EQ(update.added, Ids{});
  EXPECT_EQ(path_of(update.suite, 0), (Ids{"a -x/0-> z", "z -y/1-> c"}));
}

TEST(Update, RunsACounterUpToANewGuard) {
  const Update update =
      updated(generated(counter("n = 0", "n == 2"), {.criterion = Criterion::requirements}),
              counter("n = 0", "n == 4"));
  EXPECT_EQ(path_of(update.suite, 0), (Ids{"up", "up", "up", "up", "out"}));
  EXPECT_TRUE(update.suite.coverage.is_complete());
}

TEST(Update, CoversWhatIsNoLongerDeadAndProvesWhatNowIs) {
  const Suite old = generated(tina(ring + "tr d s -> p\n"));
  const Update update =
      updated(old, tina("pl p (1)\ntr a p -> q\ntr b q -> s\ntr c r -> p\ntr d s -> p\n"));
  EXPECT_EQ(old.coverage.dead.at(0).id, "d");
  EXPECT_EQ(update.suite.coverage.dead.at(0).id, "c");
  EXPECT_EQ(update.suite.coverage.covered, 3);
}

TEST(Update, NeverTakesAnAvoidedDetour) {
  const std::string bug = "tr bug q -> s\n";
  const Update update = updated(
      generated(tina(ring + bug), {.avoid = {"bug"}}),
      tina("pl p (1)\ntr a p -> q\ntr x q -> u\ntr y u -> s\ntr b s -> r\ntr c r -> p\n" + bug));
  EXPECT_EQ(path_of(update.suite, 0), (Ids{"a", "x", "y", "b", "c"}));
}

TEST(Update, AimsOnlyAtTheRecordedTargetsAndReaches) {
  for (const Method method : {Method::automatic, Method::sog}) {
    const std::string edges = "a -> b [label=x]; b -> c [label=y]; c -> a [label=z]; ";
    const Specification now = dot(edges + "a -> d [label=w]; b -> b [label=x2]; c -> c [label=v]");
    const Update update = updated(
        generated(dot(edges), {.method = method, .target = {"x.*"}, .reach = {"c", "deadlock"}}),
        now);
    EXPECT_EQ(update.suite.coverage.covered, 4);
    EXPECT_EQ(update.suite.coverage.targets(), 4);
    EXPECT_EQ(update.suite.length(), 5);
    EXPECT_FALSE(checked(update.suite, now).is_stale());
  }
}

TEST(Update, RefusesToForgetAnOptionThatNoLongerFits) {
  const Suite old = generated(tina(ring + "tr bug q -> p\n"), {.avoid = {"bug"}});
  const Specification renamed = tina(ring + "tr fault q -> p\n");
  EXPECT_NE(oracle::input_error_of([&] { updated(old, renamed); }).find("--avoid"),
            std::string::npos);
  EXPECT_EQ(checked(old, renamed).misfits.size(), 1);
}

TEST(Update, KeepsDeclaredValuesAndSendsEveryNewOne) {
  const auto bound = [](const char* values) {
    return tina(ring,
                fmt::format(R"({{"combine": "pairs", "labels": {{"b": {{"send": "${{m}} ${{n}}"}}}},
        "parameters": {{"m": {{"values": [0, 1]}}, "n": {{"values": {}}}}}}})",
                            values));
  };
  const Suite old = generated(bound("[1, 2]"));
  const Specification now = bound("[2, 3, 4]");
  EXPECT_EQ(checked(old, now).uncovered.size(), 4);
  const Update update = updated(old, now);
  std::multiset<std::string> sent;
  for (const auto& test : update.suite.tests) {
    for (const auto& [step, values] : test.arguments) sent.insert(values.at("m") + values.at("n"));
  }
  EXPECT_EQ(sent, (std::multiset<std::string>{"02", "03", "04", "12", "13", "14"}));
  EXPECT_EQ(update.repaired, Ids{old.tests.at(0).id});
  EXPECT_FALSE(checked(update.suite, now).is_stale());
}

TEST(Update, CarriesAQuestionAndItsNewAnswer) {
  Suite old = generated(dot("a -> b [label=x]; b [shape=doublecircle]"));
  old.tests.push_back({.id = "asks", .question = Symbols{"x", "x"}});
  const Update update =
      updated(old, dot("a -> b [label=x]; b -> b [label=x]; b [shape=doublecircle]"));
  EXPECT_EQ(update.suite.tests.at(1).question, old.tests[1].question);
  EXPECT_EQ(touched_tests(old, update.suite).at(1), true);
  EXPECT_EQ(updated(old, dot(R"(a -> b [label="?x"])")).dropped.back(), "asks");
}

TEST(Update, ThatRunsOutOfTimeSaysSoAndKeepsTheTests) {
  const Suite old = generated(tina(ring));
  Budget budget({.seconds = 0});
  const Update update = update_suite(life::stored(old), tina(ring + "pl idle (1)\n"), budget);
  EXPECT_EQ(update.kept, Ids{old.tests[0].id});
  EXPECT_EQ(update.suite.coverage.covered, 3);
  EXPECT_FALSE(update.suite.coverage.is_complete());
}

TEST(Update, MakesASuiteCompleteOnceItsCriterionSaysSo) {
  const Specification machine = dot(R"(a -> b [label="x/0"]; b -> a [label="x/1"])");
  Suite suite = generated(machine);
  suite.coverage.criterion = "complete";
  EXPECT_TRUE(checked(suite, machine).is_stale());
  EXPECT_EQ(updated(suite, machine).suite.coverage.max_states, 2);
}

TEST(Update, SaysWhenAFreshSuiteWouldBeMuchShorter) {
  Suite suite = generated(tina(ring));
  EXPECT_FALSE(updated(suite, tina(ring)).is_fresh_much_shorter());
  for (int i = 0; i < 5; ++i) suite.tests.push_back({std::to_string(i), suite.tests[0].path});
  EXPECT_TRUE(updated(suite, tina(ring)).is_fresh_much_shorter());
}

TEST(Update, AdvisesNoFreshSuiteInPlaceOfOneThatWasLengthenedOnPurpose) {
  Suite suite = generated(tina(ring));
  add_tests(suite, std::vector<sogtest::Test>(5, {.path = suite.tests[0].path}));
  const Specification now = tina("pl p (1)\ntr a p -> q\ntr x q -> s\ntr b s -> r\ntr c r -> p\n");
  const Update repaired = updated(suite, now);
  EXPECT_TRUE(repaired.suite.tests.back().is_extra);
  const Update kept = updated(suite, tina(ring));
  EXPECT_GT(kept.suite.cost(), 5 * kept.fresh_cost);
  EXPECT_FALSE(kept.is_fresh_much_shorter());
  EXPECT_FALSE(updated(kept.suite, tina(ring)).is_fresh_much_shorter());
}

TEST(Update, LeadsATestThroughACaptureThatAStepNowNeeds) {
  const std::string edges = "a -> a [label=login]; a -> b [label=use]";
  const Suite old = generated(dot(edges), {.target = {"use"}});
  const Specification now = dot(edges, R"json({"labels": {"use": {"send": "${id}"},
      "login": {"expect": {"pattern": "(?P<id>.+)"}}}})json");
  EXPECT_EQ(checked(old, now).broken.at(0).fault,
            R"(step 1, "a -use-> b", uses ${id} before that has a value)");
  const Update update = updated(old, now);
  EXPECT_EQ(update.repaired, Ids{old.tests.at(0).id});
  EXPECT_EQ(path_of(update.suite, 0), (Ids{"a -login-> a", "a -use-> b"}));
  EXPECT_TRUE(update.suite.coverage.is_complete());
}

/// The first input of each test that the edit touches.
Ids touched_by(const Specification& before, const Specification& after) {
  const Suite old = generated(before);
  const Suite now = updated(old, after).suite;
  const std::vector<bool> is_touched = touched_tests(old, now);
  Ids inputs;
  for (std::size_t i = 0; i < now.tests.size(); ++i) {
    if (is_touched[i]) inputs.push_back(after.action(now.tests[i].path.at(0)).send.value());
  }
  std::ranges::sort(inputs);
  return inputs;
}

TEST(Touched, AreTheTestsWhoseStepsOrAllowedAnswersChanged) {
  const std::string fork = R"(a -> b [label="?x"]; b -> c [label="!1"]; a -> d [label="?y"]; )";
  EXPECT_EQ(touched_by(dot(fork), dot(fork)), Ids{});
  EXPECT_EQ(touched_by(dot(fork), dot(fork + R"(a -> e [label="?z"])")), Ids{"z"});
  EXPECT_EQ(touched_by(dot(fork), dot(fork + R"(d -> e [label="!2"])")), (Ids{"y", "y"}));
  EXPECT_EQ(touched_by(dot(fork + R"(b -> e [label="!2"])"), dot(fork)), Ids{"x"});
  EXPECT_EQ(touched_by(dot(fork), dot(fork, R"({"labels": {"1": {"expect": "one"}}})")), Ids{"x"});
  EXPECT_EQ(touched_by(dot(fork), dot(fork, R"({"greeting": "hello"})")), (Ids{"x", "y"}));
}

}  // namespace
}  // namespace sogtest
