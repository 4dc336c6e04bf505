#include <gtest/gtest.h>

#include "oracle/automata.h"
#include "oracle/mutants.h"
#include "oracle/systems.h"
#include "suite/unset_values.h"

namespace sogtest::mutation {
namespace {

using ModelPointer = std::shared_ptr<const Model>;
using Lines = std::map<std::string, std::string>;

Suite bound_tour(const ModelPointer& model, const std::string& bindings) {
  Suite suite = oracle::tour_of(model);
  const Source source{"b.json", bindings};
  suite.specification.bindings =
      read_bindings(JsonFile(source).root(), model->labels(), suite.specification.actions);
  return suite;
}

/// Of the one mutant with this description.
Fate fate_of(const std::string& edges, const std::string& bindings, const std::string& change) {
  Budget budget;
  const ModelPointer model = oracle::model_of("m.dot", "digraph {" + edges + "}");
  const Study study = study_suite(bound_tour(model, bindings), {}, budget);
  for (const Mutant& mutant : study.population.mutants) {
    if (study.subject->describe(mutant.patch) == change) return mutant.fate;
  }
  throw std::invalid_argument("no mutant is " + change);
}

constexpr const char* two_answers = R"(p -> q [label="a/x"]; q -> p [label="a/y"])";
constexpr const char* y_for_x = "without p -a/x-> q; with p -a/y-> q";
constexpr const char* x_for_y = "without q -a/y-> p; with q -a/x-> p";

TEST(BoundOutputs, WithTheSameLinesAreOne) {
  const std::string same = R"({"labels": {"x": {"expect": "OK"}, "y": {"expect": "OK"}}})";
  EXPECT_EQ(fate_of(two_answers, same, y_for_x), Fate::equivalent);
  EXPECT_EQ(fate_of(two_answers, "{}", y_for_x), Fate::killed);
}

TEST(BoundOutputs, PassForAPatternThatTheyMatch) {
  const std::string loose = R"({"labels": {"x": {"expect": {"pattern": "[a-z]"}}}})";
  EXPECT_EQ(fate_of(two_answers, loose, y_for_x), Fate::equivalent);
  EXPECT_EQ(fate_of(two_answers, loose, x_for_y), Fate::maybe_killed);
}

TEST(BoundOutputs, ThatAreIgnoredCannotBeExtra) {
  const std::string edges = R"(p -> q [label="?a"]; q -> r [label="!x"]; s -> s [label="!beat"])";
  EXPECT_EQ(fate_of(edges, R"({"ignore": ["beat"]})", "with r -!beat-> r"), Fate::equivalent);
  EXPECT_EQ(fate_of(edges, "{}", "with r -!beat-> r"), Fate::killed);
}

TEST(BoundOutputs, OnTwoConnectionsMayComeInEitherOrder) {
  const std::string edges = R"(p -> q [label="!x"]; q -> r [label="!y"])";
  const std::string apart =
      R"({"connections": ["a", "b"], "labels": {"y": {"connection": "b", "expect": "y"}}})";
  EXPECT_EQ(fate_of(edges, apart, "with p -!y-> q"), Fate::maybe_killed);
  EXPECT_EQ(fate_of(edges, apart, "without p -!x-> q; with p -!y-> q"), Fate::maybe_killed);
  EXPECT_EQ(fate_of(edges, "{}", "without p -!x-> q; with p -!y-> q"), Fate::killed);
}

TEST(BoundOutputs, ThatCloseTheConnectionHideAllThatFollows) {
  const std::string edges = R"(p -> p [label="a/x"]; p -> q [label="b/y"]; q -> q [label="a/y"])";
  const std::string change = "without p -b/y-> q; with p -b/y-> p";
  EXPECT_EQ(fate_of(edges, R"({"labels": {"y": {"expect": {"close": true}}}})", change),
            Fate::equivalent);
  EXPECT_EQ(fate_of(edges, "{}", change), Fate::killed);
}

TEST(BoundInputs, WithTheSameLinesAreOne) {
  const std::string edges = R"(p -> q [label="a/x"]; q -> r [label="b/x"])";
  const std::string change = "without p -a/x-> q; with p -b/x-> q";
  EXPECT_EQ(fate_of(edges, R"({"labels": {"a": {"send": "GO"}, "b": {"send": "GO"}}})", change),
            Fate::equivalent);
  EXPECT_EQ(fate_of(edges, "{}", change), Fate::killed);
}

TEST(BoundInputs, ThatLackAValueEndATestAndAreInNoNewOne) {
  const std::string bindings = R"json({"labels": {
    "x": {"expect": {"pattern": "(?P<id>[0-9]+)"}}, "b": {"send": "USE ${id}"}}})json";
  const ModelPointer model =
      oracle::model_of("m.dot", R"(digraph { p -> p [label="a/x"]; p -> p [label="b/y"] })");
  Suite suite = bound_tour(model, bindings);
  const TransitionId use{1};
  suite.tests = {{.id = "use", .path = {use}}};
  Budget budget;
  const Study study = study_suite(std::move(suite), {.only = {"dtr"}, .kills = true}, budget);
  EXPECT_EQ(study.before.value().score[Fate::killed], 0U);
  ASSERT_GT(study.suite->tests.size(), 1U);
  for (const sogtest::Test& test : std::span(study.suite->tests).subspan(1))
    EXPECT_NE(test.path.front(), use);
}

/// Deterministic, with about a quarter of its steps missing.
ModelPointer partial_machine(std::uint64_t seed) {
  Random random(seed);
  std::string dot =
      R"(digraph { 0 -> 1 [label="c/x"]; 1 -> 2 [label="c/y"]; 2 -> 3 [label="c/z"];)";
  for (const std::string state : {"0", "1", "2", "3"}) {
    for (const std::string input : {"a/", "b/"}) {
      if (random.one_in(4)) continue;
      dot.append(state).append(" -> ").append(std::to_string(random.below(4)));
      dot += " [label=\"" + input + random.pick(std::string("xyz")) + "\"];";
    }
  }
  return oracle::model_of("m.dot", dot + "}");
}

/// Every path of up to `length` steps that has each value before it uses it.
std::vector<sogtest::Test> runnable_tests(const Specification& specification, std::size_t length) {
  const ValueFlow flow(specification);
  const auto execution = specification.model->start();
  std::vector<sogtest::Test> tests{{.id = "0"}};
  for (std::size_t at = 0; at < tests.size() && tests[at].path.size() < length; ++at) {
    for (const TransitionId t : specification.model->transitions()) {
      Path path = tests[at].path;
      path.push_back(t);
      if (!first_blocked_step(*execution, path) && flow.unset_uses(path).empty())
        tests.push_back({.id = std::to_string(tests.size()), .path = std::move(path)});
    }
  }
  return tests;
}

TEST(BoundInputs, ThatNeedValuesLeaveNoSurvivorThatARunnableTestKills) {
  const std::string bindings = R"json({"labels": {
    "y": {"expect": {"pattern": "Y (?P<u>[0-9]+)"}}, "a": {"send": "A ${u}"},
    "z": {"expect": {"pattern": "Z (?P<v>[0-9]+)"}}, "b": {"send": "B ${v}"}}})json";
  std::size_t killable = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Suite none = bound_tour(partial_machine(seed), bindings);
    none.tests.clear();
    Suite all = none;
    all.tests = runnable_tests(all.specification, 6);
    Budget budget;
    const Study known = study_suite(all, {.only = {"wrong_.*"}}, budget);
    const Study study = study_suite(none, {.only = {"wrong_.*"}, .kills = true}, budget);
    for (std::size_t at = 0; at < known.population.mutants.size(); ++at) {
      if (known.population.mutants[at].fate != Fate::killed) continue;
      ++killable;
      const Mutant& mutant = study.population.mutants.at(at);
      EXPECT_FALSE(mutant.is_survivor())
          << "seed " << seed << ": " << study.subject->describe(mutant.patch);
    }
  }
  EXPECT_GT(killable, 0U);
}

const Edge* step_of(const Model& machine, const std::string& state, const std::string& input) {
  const auto& automaton = dynamic_cast<const Automaton&>(machine);
  for (const Edge& edge : automaton.drawing().edges) {
    if (automaton.state(edge.source).id == state && automaton.labels()[edge.label][0] == input[0])
      return &edge;
  }
  return nullptr;
}

/// A real system with the mutant's fault, which hides it as well as it can: from the first input
/// that is unspecified where it is, it does what the model would have done.
oracle::Responder hiding(const Model& mutant, const Model& model, const Lines& lines) {
  const auto& faulty = dynamic_cast<const Automaton&>(mutant);
  const auto& right = dynamic_cast<const Automaton&>(model);
  return [&, state = faulty.state(faulty.drawing().initial).id, wanted = std::string("0"),
          hides = false](const std::string& input) mutable -> std::string {
    if (input.empty()) return "";
    const Edge* const due = step_of(right, wanted, input);
    hides |= step_of(right, state, input) == nullptr && step_of(faulty, state, input) == nullptr;
    if (due != nullptr) wanted = right.state(due->target).id;
    const Edge* const taken = hides ? due : step_of(faulty, state, input);
    if (taken == nullptr) return "";
    const Automaton& played = hides ? right : faulty;
    state = played.state(taken->target).id;
    return lines.at(played.labels()[taken->label].substr(2));
  };
}

TEST(Verdicts, OnBoundAndPartialMachinesAgreeWithReplayAgainstASystemThatHidesItsFault) {
  const std::vector<std::pair<std::string, Lines>> protocols{
      {"{}", {{"x", "x"}, {"y", "y"}, {"z", "z"}}},
      {R"({"labels": {"x": {"expect": "z"}}})", {{"x", "z"}, {"y", "y"}, {"z", "z"}}},
      {R"({"labels": {"x": {"expect": {"silence": true}}}})", {{"x", ""}, {"y", "y"}, {"z", "z"}}},
      {R"({"labels": {"x": {"expect": {"pattern": "x|y"}}}})",
       {{"x", "y"}, {"y", "y"}, {"z", "z"}}},
      {R"({"labels": {"x": {"expect": ["y", "z"]}}})", {{"x", "y|z"}, {"y", "y"}, {"z", "z"}}}};
  Score score;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto& protocol = protocols[seed % protocols.size()];
    const ModelPointer model = partial_machine(seed);
    Budget budget;
    const Study study =
        study_suite(bound_tour(model, protocol.first),
                    {.only = {"wrong_.*", "dtr", "mis"}, .kills = seed % 2 == 1}, budget);
    for (const Mutant& mutant : study.population.mutants) {
      score.add(mutant.fate);
      if (mutant.fate == Fate::maybe_killed && seed % protocols.size() >= 3) continue;
      const std::unique_ptr<Model> faulty = study.subject->build(mutant.patch);
      const Connector system = oracle::responding(hiding(*faulty, *model, protocol.second));
      const RunResult run = oracle::replay_all(*study.suite, system, {.max_failures = 1});
      EXPECT_EQ(run.count(Verdict::fail) > 0, mutant.fate == Fate::killed)
          << "seed " << seed << ": " << study.subject->describe(mutant.patch);
    }
  }
  for (const Fate fate : {Fate::killed, Fate::maybe_killed, Fate::strayed, Fate::equivalent})
    EXPECT_GT(score[fate], 0U);
}

}  // namespace
}  // namespace sogtest::mutation
