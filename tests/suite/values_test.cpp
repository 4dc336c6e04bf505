#include "suite/values.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "oracle/targets.h"
#include "upkeep/suites.h"

namespace sogtest {
namespace {

using life::dot;
using life::generated;

/// Each of the labels sends `v`, whose values are 1 to `count`.
std::string sending(const std::vector<std::string>& labels, int count) {
  std::vector<int> values;
  for (int value = 1; value <= count; ++value) values.push_back(value);
  std::vector<std::string> entries;
  entries.reserve(labels.size());
  for (const std::string& label : labels)
    entries.push_back(fmt::format(R"("{0}": {{"send": "{0} ${{v}}"}})", label));
  return fmt::format(R"({{"parameters": {{"v": {{"values": [{}]}}}}, "labels": {{{}}}}})",
                     fmt::join(values, ","), fmt::join(entries, ","));
}

std::size_t repeats_in(const TestArguments& arguments) {
  std::size_t repeats = 0;
  const Variables* last = nullptr;
  for (const auto& entry : arguments) {
    repeats += last != nullptr && *last == entry.second ? 1 : 0;
    last = &entry.second;
  }
  return repeats;
}

std::size_t repeats_in(const Suite& suite) {
  std::size_t repeats = 0;
  for (const Test& test : suite.tests) repeats += repeats_in(test.arguments);
  return repeats;
}

void expect_every_value_sent(const Suite& suite, std::size_t count) {
  std::map<LabelId, std::set<Variables>> sent;
  for (const Test& test : suite.tests) {
    for (const auto& [step, values] : test.arguments)
      sent[suite.specification.model->label(test.path[step])].insert(values);
  }
  for (const auto& entry : sent) EXPECT_EQ(entry.second.size(), count);
}

TEST(Values, DifferFromTheLastOneAlsoAcrossLabels) {
  const Specification chain = dot("a -> b [label=set]; b -> c [label=add]; c -> d [label=put]",
                                  sending({"set", "add", "put"}, 2));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Suite suite = generated(chain, {.seed = seed});
    EXPECT_EQ(repeats_in(suite), 0);
    expect_every_value_sent(suite, 2);
    EXPECT_EQ(suite.cost(), 8);
  }
}

TEST(Values, GetAStepMoreRatherThanARepeat) {
  // Both sets come after an even number of writes, so with two values they would send the same.
  Suite suite{dot("a -> a [label=set]; a -> a [label=add]", sending({"set", "add"}, 2))};
  const TransitionId set{0};
  const TransitionId add{1};
  suite.tests.push_back({.path = {set, add, set, add}});
  deal_missing_values(suite);
  EXPECT_EQ(repeats_in(suite), 0);
  expect_every_value_sent(suite, 2);
}

TEST(Values, TakeALoopInsideATestThatCannotGoOn) {
  const Suite suite = generated(
      dot("a -> b [label=open]; b -> c [label=put]; c -> b [label=get]; b -> d [label=quit]",
          sending({"put"}, 5)));
  expect_every_value_sent(suite, 5);
  EXPECT_EQ(suite.tests.size(), 1);
  EXPECT_EQ(suite.length(), 2 + 5 * 2);
}

TEST(Values, ShareTheTestsThatOnlyAResetAllows) {
  const Suite suite = generated(dot("a -> b [label=login]; b -> c [label=look]; c -> d [label=pay]",
                                    sending({"login", "pay"}, 4)));
  expect_every_value_sent(suite, 4);
  EXPECT_EQ(suite.cost(), 4 * 4);
}

TEST(Values, CountOnceIfTheyAreListedTwice) {
  const Suite suite = generated(dot("a -> b [label=x]", R"({"labels": {"x": {"send": "${v}"}},
      "parameters": {"v": {"values": [1, "1", 2]}}})"));
  EXPECT_EQ(suite.tests.size(), 2);
}

TEST(Values, KeepTheTargetsAndTheOptionsOfRandomSuites) {
  constexpr std::array criteria{Criterion::transitions, Criterion::states, Criterion::pairs,
                                Criterion::inputs};
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const auto automaton = oracle::random_automaton(seed);
    const Labels& labels = automaton->labels();
    std::vector<std::string> names;
    for (const LabelId label : labels.ids()) names.push_back(labels[label]);
    PlanOptions options{.criterion = criteria.at(seed % 4)};
    if (seed % 3 == 0) options.max_length = 4;
    if (seed % 5 == 0) options.avoid = {automaton->id(TransitionId{1})};
    const Suite plain = generated(life::specified(automaton), options);
    const Suite suite = generated(life::specified(automaton, sending(names, 5)), options);
    expect_every_value_sent(suite, 5);
    EXPECT_EQ(repeats_in(suite), 0);
    EXPECT_GE(suite.coverage.covered, plain.coverage.covered);
    EXPECT_FALSE(life::checked(suite, suite.specification).is_stale());
  }
}

TEST(ArgumentDealer, AvoidsTheLastValueAndStillGetsRoundToEach) {
  const Specification loops =
      dot("a -> a [label=set]; a -> a [label=add]", sending({"set", "add"}, 2));
  const Wire wire(loops);
  ArgumentDealer dealer(wire, 1);
  Variables last;
  for (int step = 0; step < 40; ++step) {
    const Variables next = dealer.deal(LabelId{0}, last);
    EXPECT_NE(next, std::exchange(last, next));
  }

  std::set<Variables> sent;
  for (int step = 0; step < 10; ++step) sent.insert(dealer.deal(LabelId{0}, {{"v", "1"}}));
  EXPECT_EQ(sent.size(), 2);
}

}  // namespace
}  // namespace sogtest
