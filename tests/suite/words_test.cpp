#include "suite/words.h"

#include <gtest/gtest.h>

#include "oracle/automata.h"
#include "oracle/errors.h"
#include "oracle/systems.h"
#include "suite/questions.h"
#include "suite/suite_json.h"

namespace sogtest {
namespace {

/// Words over a and b that end in "a b"; the automaton guesses where the end begins.
constexpr const char* ends_in_ab = R"(digraph {
  p -> p [label=a]; p -> p [label=b]; p -> q [label=a]; q -> r [label=b]; r -> f [label=tau];
  f [shape=doublecircle] })";

Specification specification_of(const std::string& dot) {
  const auto model = oracle::model_of("m.dot", dot);
  return {model, read_actions(model->labels())};
}

Suite suite_with_questions() {
  Suite suite{specification_of(ends_in_ab)};
  suite.tests = {{.path = {TransitionId{0}, TransitionId{1}}},
                 {.question = Symbols{"b", "a", "b"}},
                 {.question = Symbols{"a", "c"}}};
  check_and_name_tests(suite);
  return suite;
}

std::string error_after_edit(const std::string& from, const std::string& to) {
  std::string text = write_suite(suite_with_questions());
  text.replace(text.find(from), from.size(), to);
  const std::string error = oracle::input_error_of([&] { read_suite({"s.json", text}); });
  return error.substr(error.find('/'));
}

TEST(Words, AreAcceptedIfSomeRunEndsInAFinalState) {
  const Specification specification = specification_of(ends_in_ab);
  const Language language(specification);
  EXPECT_TRUE(language.accepts({"a", "a", "b"}));
  EXPECT_FALSE(language.accepts({"a", "b", "a"}));
  EXPECT_FALSE(language.accepts({}));
  EXPECT_EQ(language.answer(R"(accepts? ["a","b"])"), "yes");
  EXPECT_EQ(language.answer(R"(accepts? ["c","a","b"])"), "no");
  EXPECT_EQ(language.answer("accepts? [1]"), std::nullopt);
}

TEST(Words, BelongToAutomataWithOnlyCallsAndAFinalState) {
  EXPECT_TRUE(is_finite_automaton(specification_of(ends_in_ab)));
  EXPECT_FALSE(is_finite_automaton(specification_of("digraph { p -> p [label=a] }")));
  EXPECT_FALSE(is_finite_automaton(
      specification_of(R"(digraph { p -> p [label="a/ok"]; p [shape=doublecircle] })")));
}

TEST(Words, AreAskedForEachStateAndSymbolOnRequest) {
  Suite suite{
      specification_of("digraph { p -> q [label=a]; q -> p [label=b]; q [shape=doublecircle] }")};
  add_questions(suite);
  std::vector<Symbols> words;
  for (const sogtest::Test& test : suite.tests) words.push_back(test.question.value());
  EXPECT_EQ(words, (std::vector<Symbols>{{}, {"a"}, {"b"}, {"a", "a"}, {"a", "b"}}));
  Suite other{specification_of("digraph { p -> p [label=a] }")};
  EXPECT_THROW(add_questions(other), InputError);
}

TEST(Words, AreKeptInTheSuiteFile) {
  const std::string text = write_suite(suite_with_questions());
  const Suite suite = read_suite({"s.json", text});
  EXPECT_EQ(suite.tests.at(0).question, std::nullopt);
  EXPECT_EQ(suite.tests.at(2).question, (Symbols{"a", "c"}));
  EXPECT_EQ(write_suite(suite), text);
}

TEST(Words, CannotBeEditedApartFromTheModel) {
  EXPECT_EQ(error_after_edit(R"("accepted": false)", R"("accepted": true)"),
            "/tests/2/accepted: the model says otherwise of this word");
  EXPECT_EQ(error_after_edit(R"("yes")", R"("no")"),
            "/tests/1/question: this is not the question that the test's word gives");
  EXPECT_EQ(error_after_edit(R"("word": ["a")", R"("word": ["a", "a")"),
            "/tests/0/word: this is not the word that the test's path gives");
}

TEST(Words, AreAskedOnlyByTestsWithAQuestion) {
  const RunResult run =
      oracle::replay_all(suite_with_questions(), oracle::scripted({
                                                     {"a", "ok"},
                                                     {"b", "ok"},
                                                     {R"(accepts? ["b", "a", "b"])", "yes"},
                                                     {R"(accepts? ["a", "c"])", "yes"},
                                                 }));
  EXPECT_EQ(run.tests.at(0).verdict, Verdict::pass);
  EXPECT_EQ(run.tests.at(1).verdict, Verdict::pass);
  EXPECT_EQ(run.tests.at(2).failures.at(0).reason,
            R"(the system sent "yes", but the model allows only "no")");
}

}  // namespace
}  // namespace sogtest
