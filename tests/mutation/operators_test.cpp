#include <set>

#include <gtest/gtest.h>

#include "oracle/automata.h"
#include "oracle/errors.h"
#include "oracle/mutants.h"
#include "oracle/nets.h"
#include "support/pattern.h"

namespace sogtest::mutation {
namespace {

using Changes = std::multiset<std::string>;

std::shared_ptr<const Model> automaton() {
  return oracle::model_of("m.dot", R"(digraph {
    p -> q [label=a]; p -> r [label=b]; q -> r [label=a]; r -> r [label=b];
    r [shape=doublecircle] })");
}

std::shared_ptr<const Model> net() {
  return std::make_shared<PetriNet>(oracle::net_of("start: p\n t: p -> 2*q\n u: q ->"));
}

Study study_of(const std::shared_ptr<const Model>& model, const StudyOptions& options) {
  Budget budget;
  return study_suite({{model, read_actions(model->labels())}}, options, budget);
}

Changes changes_in(const Study& study) {
  Changes changes;
  for (const Mutant& mutant : study.population.mutants)
    changes.insert(study.subject->describe(mutant.patch));
  return changes;
}

Changes changes_of(const std::string& program,
                   const std::shared_ptr<const Model>& model = automaton()) {
  return changes_in(study_of(model, {.operator_files = {{"own.wodel", program}}, .only = {"own"}}));
}

std::string error_of(const std::string& program) {
  return oracle::input_error_of([&] { changes_of(program); });
}

std::map<std::string, std::size_t> counts_of(const std::shared_ptr<const Model>& model) {
  std::map<std::string, std::size_t> counts;
  const Study study = study_of(model, {.effort = 1});
  for (const Brood& brood : study.population.broods) counts[brood.name] = brood.members.size();
  return counts;
}

TEST(ShippedOperators, MakeEachFaultOfAnAutomatonOnce) {
  // 3 states, 2 symbols and 4 transitions, of which one is a loop and two are siblings.
  const std::map<std::string, std::size_t> expected{{"ctr", 3 * 2 * 3 - 4},
                                                    {"cfs", 3 * 2},
                                                    {"ccs", 3 * 2},
                                                    {"dtr", 4},
                                                    {"dst", 2},
                                                    {"mst", 4},
                                                    {"mfs", 1},
                                                    {"mis", 2},
                                                    {"sdt", 3},
                                                    {"sst", 1},
                                                    {"rts", 4},
                                                    {"ctr_mis", 2},
                                                    {"clt", 3 * 3},
                                                    {"cst", 4 * 2}};
  EXPECT_EQ(counts_of(automaton()), expected);
}

TEST(ShippedOperators, GiveEachMealyStepEveryOtherOutputAndTarget) {
  const auto counts = counts_of(oracle::model_of("m.dot", R"(digraph {
    p -> q [label="a/x"]; q -> r [label="a/y"]; r -> p [label="b/z"]; r -> s [label="a/x"] })"));
  EXPECT_EQ(counts.at("wrong_output"), 4U * 2);
  EXPECT_EQ(counts.at("wrong_target"), 4U * 3);
}

TEST(ShippedOperators, MakeEachFaultOfANetOnce) {
  // 2 places, 2 transitions and 3 arcs; only one arc and one place can lose a token.
  const std::map<std::string, std::size_t> expected{
      {"missing_arc", 3},        {"extra_arc", 2 * 2 * 2},  {"redirected_arc", 3},
      {"reweighted_arc", 3 + 1}, {"missing_transition", 2}, {"changed_marking", 2 + 1},
      {"changed_label", 2}};
  EXPECT_EQ(counts_of(net()), expected);
}

TEST(Wodel, LetsOpenReferencesRangeButNotTheSymbol) {
  EXPECT_EQ(changes_of("create Transition with {src = one State where {name = 'q'}}"),
            (Changes{"with q -tau-> p", "with q -tau-> q", "with q -tau-> r"}));
}

TEST(Wodel, ReadsAReferenceToARemovedObjectAsNull) {
  EXPECT_EQ(changes_of(R"(remove one State where {name = 'q'}
                          remove all Transition where {src = null}
                          modify one Transition where {tar = null} with {tar = self->src})"),
            Changes{"no state q; with p -a-> p"});
}

TEST(Wodel, BindsTheResultOfAnyStatement) {
  EXPECT_EQ(changes_of(R"(s = modify one State where {isFinal = true} with {reverse(isFinal)}
                          n = create State with {name = 'p', isFinal = true}
                          modify target tar from one Transition where {src = s and tar = s} to n)"),
            Changes{"without r -b-> r; with r -b-> p'; r is not final; p' is final"});
}

TEST(Wodel, SwapsReferencesOfTwoObjects) {
  EXPECT_EQ(changes_of(R"(t = select one Transition where {src->isInitial = true}
      modify one Transition where {self <> t and src = t->src} with {swapref(tar, t->tar)})"),
            Changes{"without p -a-> q; without p -b-> r; with p -a-> r; with p -b-> q"});
}

TEST(Wodel, RenamesASymbolEverywhere) {
  const Changes changes =
      changes_of("modify one Symbol where {name = 'a'} with {name = random-string(3, 5)}");
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_TRUE(Pattern("without p -a-> q; without q -a-> r; with p -[a-z]{3,5}-> q; with q -.*-> r")
                  .matches(*changes.begin()));
}

TEST(Wodel, DropsWhatIsNoModelOrTheSameModel) {
  EXPECT_EQ(changes_of("modify one State with {reverse(isInitial)}"), Changes{});
  EXPECT_EQ(changes_of("modify one State with {name = 'x'}"), Changes{});
  EXPECT_EQ(changes_of("modify one Place with {tokens = tokens - 2}", net()), Changes{});
}

TEST(Wodel, BuildsPartsOfANet) {
  EXPECT_EQ(changes_of(R"(lock = create Place with {name = 'lock', tokens = 1}
                          create Arc with {place = lock, kind = 'inhibit', weight = 1 + 1})",
                       net()),
            (Changes{"t with inhibit lock*2; lock starts with 1 token",
                     "u with inhibit lock*2; lock starts with 1 token"}));
}

TEST(Wodel, TakesAWholeProgramAsPeopleSaveIt) {
  EXPECT_EQ(changes_of("\xEF\xBB\xBFgenerate 2 mutants\r\nin \"out/\" from \"in/\"\r\n"
                       "metamodel \"fa.ecore\" /* a\r\nb */ with blocks { // c\r\n"
                       "own \"lost\" { REMOVE One state where { IsFinal=True }; } [2] }\r\n"),
            Changes{"no state r"});
  EXPECT_EQ(changes_of("// c\rremove one State where {isFinal = true}"), Changes{"no state r"});
}

TEST(Wodel, NamesTheFileLineAndCauseOfAnError) {
  const std::map<std::string, std::string> causes{
      {"remove one Stat",
       "this kind of model has no type \"Stat\", only Symbol, Input, Output, State, Transition"},
      {"modify one State with {final = true}",
       "State has no feature or bound name \"final\", only name, isInitial, isFinal"},
      {"modify one State with {isFinal = 3}", "expected true or false, but found a number"},
      {"modify one State with {reverse(name)}", "expected true or false, but found a text"},
      {"modify one Transition with {tar = one Symbol}",
       "expected an object of type State, but found an object of type Symbol"},
      {"modify one State with {self = self}", "only a feature can be changed"},
      {"remove x", "no statement before this binds the name \"x\""},
      {"remove two State", "expected one TYPE, all TYPE or a bound name, but found \"two State\""},
      {"remove one State where {name = 'a' or", "expected } or and, but found \"or\""},
      {"remove one State where {name = 'a}",
       "expected the text's closing quote on this line, but found \"a}\""},
      {"remove one Transition where {tar = other State}",
       "other can only be assigned; compare with one, or <>"},
      {"x = delete one State",
       "expected create, select, modify or remove, but found \"delete one State\""},
      {"b { remove one State }", "a file holds named operators or bare statements, not both"}};
  for (const auto& [line, cause] : causes)
    EXPECT_EQ(error_of("select one State\n\n" + line), "own.wodel:3: " + cause);
}

TEST(Wodel, RefusesAProgramPastItsLimits) {
  std::string deep = "remove one Transition";
  std::string long_one;
  for (int level = 0; level < 1000; ++level) {
    deep += " where {self = one Transition";
    long_one += "select one State\n";
  }
  EXPECT_EQ(error_of(deep), "own.wodel:1: nested deeper than 64 levels");
  EXPECT_EQ(error_of(long_one),
            "own.wodel:257: an operator may have at most 256 choices and changes");
}

TEST(Sampling, PicksDistinctMutantsBySeedOnlyPastTheLimit) {
  const auto sample = [](std::size_t limit, std::uint64_t seed) {
    return study_of(automaton(), {.only = {"ctr"}, .max_mutants = limit, .seed = seed});
  };
  const Changes all = changes_in(sample(14, 1));
  EXPECT_FALSE(sample(14, 1).population.broods.at(0).is_sampled);
  EXPECT_TRUE(sample(13, 1).population.broods.at(0).is_sampled);
  const Changes some = changes_in(sample(5, 1));
  EXPECT_EQ(some.size(), 5U);
  EXPECT_TRUE(std::ranges::includes(all, some));
  EXPECT_EQ(changes_in(sample(5, 1)), some);
  EXPECT_NE(changes_in(sample(5, 2)), some);
}

TEST(Duplicates, CountForEachOperatorButOnceInAll) {
  const Study study = study_of(automaton(), {.only = {"ctr", "cst"}});
  EXPECT_EQ(study.population.broods.at(1).members.size(), 8U);
  EXPECT_EQ(study.population.mutants.size(), 14U);
}

}  // namespace
}  // namespace sogtest::mutation
