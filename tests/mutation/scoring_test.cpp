#include <set>

#include <gtest/gtest.h>

#include "mutation/judging.h"
#include "oracle/automata.h"
#include "oracle/mutants.h"
#include "oracle/nets.h"

namespace sogtest::mutation {
namespace {

using ModelPointer = std::shared_ptr<const Model>;

ModelPointer dot(const std::string& edges) {
  return oracle::model_of("m.dot", "digraph {" + edges + "}");
}

ModelPointer net(const std::string& text) {
  return std::make_shared<PetriNet>(oracle::net_of(text));
}

Study study_of(Suite suite, const StudyOptions& options) {
  Budget budget;
  return study_suite(std::move(suite), options, budget);
}

/// Of the one mutant with this description, against the model's tour.
Fate fate_of(const ModelPointer& model, const std::string& change, std::int64_t effort = 1) {
  const Study study = study_of(oracle::tour_of(model), {.effort = effort});
  for (const Mutant& mutant : study.population.mutants) {
    if (study.subject->describe(mutant.patch) == change) return mutant.fate;
  }
  throw std::invalid_argument("no mutant is " + change);
}

constexpr const char* counter = R"(p -> q [label="a/x"]; q -> r [label="a/x"]; r -> p [label="a/y"];
                                   p -> p [label="b/x"]; q -> p [label="b/x"]; r -> p [label="b/x"])";

TEST(Fates, TellACertainFailureFromAPossibleOne) {
  const ModelPointer model = dot(R"(p -> q [label="a/x"]; q -> p [label="a/y"])");
  EXPECT_EQ(fate_of(model, "without p -a/x-> q; with p -a/y-> q"), Fate::killed);
  EXPECT_EQ(fate_of(model, "with p -a/y-> q"), Fate::maybe_killed);
  EXPECT_EQ(fate_of(model, "without q -a/y-> p; with q -a/y-> q"), Fate::survived);
  EXPECT_EQ(fate_of(model, "with p -tau-> p"), Fate::equivalent);
}

TEST(Fates, LetAMutantDropAChoiceOfTheModel) {
  const ModelPointer model =
      dot(R"(p -> q [label="?a"]; q -> p [label="!x"]; q -> p [label="!y"])");
  EXPECT_EQ(fate_of(model, "without q -!y-> p"), Fate::equivalent);
  EXPECT_EQ(fate_of(model, "without p -?a-> q"), Fate::killed);
}

TEST(Fates, SetApartAMutantThatLeadsATestOffItsPath) {
  const ModelPointer model =
      dot(R"(p -> q [label="a/x"]; p -> r [label="a/y"]; r -> r [label="b/x"])");
  EXPECT_EQ(fate_of(model, "without r -b/x-> r; with r -b/x-> p"), Fate::strayed);
}

TEST(Fates, DoNotRestOnWhatASystemDoesWithAnUnspecifiedInput) {
  // Only `b` tells q from p, and a system that is still in p may answer that as it likes.
  const ModelPointer model = dot(R"(p -> q [label="a/x"]; q -> q [label="b/y"])");
  EXPECT_EQ(fate_of(model, "without p -a/x-> q; with p -a/x-> p"), Fate::maybe_killed);
  EXPECT_EQ(fate_of(model, "without q -b/y-> q"), Fate::killed);
  const ModelPointer calls = dot("p -> q [label=a]; q -> q [label=b]");
  EXPECT_EQ(fate_of(calls, "q is initial"), Fate::killed);
}

TEST(Fates, LetASystemTakeAnInputBeforeAnExtraOutput) {
  const ModelPointer model = dot(R"(p -> q [label="?a"]; q -> r [label="!x"])");
  EXPECT_EQ(fate_of(model, "with p -!x-> p"), Fate::maybe_killed);
  EXPECT_EQ(fate_of(model, "with r -!x-> r"), Fate::killed);
}

TEST(Fates, DoNotCountOnAnInputOvertakingAnOutput) {
  const ModelPointer model =
      dot(R"(p -> p [label="?a"]; p -> q [label="!x"]; q -> q [label="?a"])");
  EXPECT_EQ(fate_of(model, "without p -?a-> p; with p -?a-> extra"), Fate::survived);
}

TEST(Fates, OfLargeNetsAreSettledByThePlannersMeans) {
  const ModelPointer model = net("start: 2000*p 2000*r\n t: p -> q\n u: r -> s\n v: q s -> done");
  EXPECT_EQ(fate_of(model, "v without give done"), Fate::equivalent);
  EXPECT_EQ(fate_of(model, "p starts with 1999 tokens", 10), Fate::survived);
}

TEST(Fates, OfAnEndlessAutomatonAreThoseOfItsDrawing) {
  const ModelPointer model = oracle::model_of("m.json", R"({
    "format": "sogtest-model", "version": 1, "type": "automaton", "initial": "s",
    "setup": [{"actions": ["n = 0"]}], "states": [{"id": "s"}, {"id": "t"}], "transitions": [
      {"from": "s", "label": "up", "to": "s", "actions": ["n++"]},
      {"from": "s", "label": "go", "to": "t", "guard": "n > 0"}]})");
  EXPECT_EQ(fate_of(model, "without s -go-> t"), Fate::killed);
  EXPECT_EQ(fate_of(model, "with t -up-> s"), Fate::equivalent);
}

TEST(Fates, OfNetsThatOnlyGainTokensNeedNoEndlessSearch) {
  const ModelPointer calls = net("start: p\n fill: p -> p q\n use: q ->");
  EXPECT_EQ(fate_of(calls, "use with give p"), Fate::equivalent);
  const ModelPointer shop = net("start: p\n ?coin: p -> q\n !tea: q -> p");
  EXPECT_EQ(fate_of(shop, "!tea with give p"), Fate::equivalent);
}

TEST(Fates, OfNetsAreUndecidedOnceTheWorkIsSpent) {
  // The mutant takes 1,000,000 steps to run dry.
  const ModelPointer model = net("start: 1000000*p\n tick: ?p ->");
  EXPECT_EQ(fate_of(model, "tick with take p"), Fate::undecided);
}

TEST(Fates, OfAnAutomatonWithVariablesAreThoseOfItsUnfolding) {
  const ModelPointer model = oracle::model_of("m.json", R"({
    "format": "sogtest-model", "version": 1, "type": "automaton", "initial": "s",
    "setup": [{"actions": ["n = 0"]}], "states": [{"id": "s"}], "transitions": [
      {"from": "s", "label": "up/x", "to": "s", "guard": "n < 1", "actions": ["n++"]},
      {"from": "s", "label": "up/y", "to": "s", "guard": "n == 1"}]})");
  EXPECT_EQ(fate_of(model, "without s n=1 -up/y-> s n=1"), Fate::killed);
}

TEST(Judging, KeepsASampleOnceTheWorkIsSpent) {
  const Suite suite =
      oracle::tour_of(oracle::model_of("m.dot", oracle::random_mealy_machine(3, 30)));
  const StudyOptions options{.only = {"cst", "clt", "ctr"}, .max_mutants = 50'000};
  const Study whole = study_of(suite, options);
  Study part = study_of(suite, options);
  Budget budget;
  for (Mutant& mutant : part.population.mutants) mutant.fate = Fate::undecided;
  Judge(*part.subject, *part.suite, {}, budget).judge(part.population, 30'000, 1);

  EXPECT_LT(part.population.mutants.size(), whole.population.mutants.size());
  for (std::size_t at = 0; at < whole.population.broods.size(); ++at) {
    std::map<Patch, Fate> fates;
    for (const std::size_t member : whole.population.broods[at].members)
      fates[whole.population.mutants[member].patch] = whole.population.mutants[member].fate;
    const Brood& sample = part.population.broods[at];
    EXPECT_FALSE(sample.members.empty());
    EXPECT_EQ(sample.is_sampled, sample.members.size() < fates.size());
    for (const std::size_t member : sample.members) {
      const Mutant& mutant = part.population.mutants.at(member);
      EXPECT_EQ(mutant.fate, fates.at(mutant.patch));
    }
  }
}

TEST(Score, LeavesOutWhatNoTestIsSureToCatchAndRoundsDown) {
  Score score;
  score.add(Fate::equivalent);
  score.add(Fate::maybe_killed);
  EXPECT_EQ(score.percent(), std::nullopt);
  for (const Fate fate : {Fate::killed, Fate::killed, Fate::undecided}) score.add(fate);
  EXPECT_EQ(score.percent(), 66.66);
}

TEST(Killing, LeavesNoSurvivorAtLessCostThanACompleteSuite) {
  const ModelPointer model = oracle::model_of("m.dot", oracle::random_mealy_machine(3, 12));
  const Suite tour = oracle::tour_of(model);
  const Study study = study_of(tour, {.kills = true});
  EXPECT_GT(study.before.value().score[Fate::survived], 0U);
  EXPECT_EQ(score_of(study.population).percent(), 100);
  EXPECT_EQ(study.suite->tests.front().id, tour.tests.front().id);
  EXPECT_LT(study.suite->cost(),
            oracle::tour_of(model, {.criterion = Criterion::complete, .extra_states = 1}).cost());
}

TEST(Killing, AsksAboutAcceptedAndRejectedWords) {
  const ModelPointer model = dot("p -> q [label=a]; q -> p [label=b]; q [shape=doublecircle]");
  const Study study = study_of(oracle::tour_of(model), {.kills = true});
  const Language language(study.suite->specification);
  std::set<bool> answers;
  for (const sogtest::Test& test : study.suite->tests) {
    if (test.question) answers.insert(language.accepts(*test.question));
  }
  EXPECT_EQ(answers.size(), 2U);
  EXPECT_EQ(score_of(study.population).percent(), 100);
}

TEST(Killing, KeepsToTheLimitsOfTheSuite) {
  const ModelPointer model = dot(counter);
  const Study study =
      study_of(oracle::tour_of(model, {.avoid = {"q -b/x-> p"}, .max_length = 5}), {.kills = true});
  EXPECT_GT(study.added_steps(), 0U);
  EXPECT_EQ(study.limits.size(), 1U);
  for (const sogtest::Test& test : study.suite->tests) {
    EXPECT_LE(test.path.size(), 5U);
    EXPECT_EQ(std::ranges::count(oracle::names_of(*model, test.path), "q -b/x-> p"), 0);
  }
}

}  // namespace
}  // namespace sogtest::mutation
