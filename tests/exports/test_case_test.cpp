// Test cases run with no model at hand, as other tools run them.

#include <deque>
#include <sstream>

#include <gtest/gtest.h>

#include "exports/derivation.h"
#include "exports/graph_export.h"
#include "oracle/automata.h"
#include "oracle/errors.h"
#include "oracle/nets.h"
#include "oracle/plan_check.h"
#include "oracle/systems.h"

namespace sogtest {
namespace {

constexpr int max_moves = 2000;

TestCases cases_of(const Suite& suite) {
  Budget budget;
  return derive_test_cases(suite, Wire(suite.specification), budget);
}

/// A suite of one test, whose transitions are named.
Suite suite_of(const std::string& net, const std::vector<std::string>& names,
               const std::string& bindings = "{}", const PlanOptions& options = {}) {
  const Specification specification = oracle::specification_of(oracle::net_of(net), bindings);
  const std::vector<std::string> ids = oracle::ids_of(*specification.model);
  Path path;
  for (const std::string& name : names)
    path.push_back(static_cast<TransitionId>(std::ranges::find(ids, name) - ids.begin()));
  return make_suite(specification, options, {.paths = {path}});
}

/// Runs the Aldebaran text of a test case, and returns the label of the verdict that it reaches.
std::string run_text(const TestCases& tests, std::size_t test, const Connector& connect) {
  std::ostringstream text;
  aldebaran_syntax.write_tests({&tests.cases[test], 1}, tests.vocabulary, false, text);
  const auto tester = oracle::model_of("test.aut", text.str());
  const auto run = tester->start();
  const auto link = connect(1);
  for (int moves = 0; moves < max_moves; ++moves) {
    std::map<std::string, TransitionId> by_label;
    for (const TransitionId t : run->enabled())
      EXPECT_TRUE(by_label.emplace(tester->labels()[tester->label(t)], t).second);
    std::string label = by_label.begin()->first;
    if (by_label.size() == 1 && !label.starts_with('!')) return label;
    if (by_label.size() == 1) {
      link->send(0, label.substr(1) + '\n');
    } else {
      const Observation seen = link->receive({});
      label = seen.kind == Observation::Kind::silence ? "delta" : '?' + seen.line;
    }
    run->fire(by_label.at(by_label.contains(label) ? label : "otherwise"));
  }
  return "inconclusive";
}

/// Runs a test case on a queue for each connection, as TTCN-3 does.
class PortTester {
 public:
  PortTester(const TestCases& tests, std::size_t test, std::unique_ptr<Link> link)
      : vocabulary_(tests.vocabulary), test_(tests.cases[test]), link_(std::move(link)) {}

  std::string run() {
    PointId at{};
    for (int moves = 0; !is_verdict(at); ++moves) {
      if (moves == max_moves) return "inconclusive";
      at = test_.sends_at(at) ? send(test_.branches_of(at).front()) : observe(at);
    }
    return verdict_name(at);
  }

 private:
  PointId send(const Branch& branch) {
    const Sent& sent = vocabulary_[branch.sent];
    for (const TextTemplate& line : sent.stimulus.lines)
      link_->send(branch.channel, line.with(sent.values).fill(values_).value() + '\n');
    return branch.next;
  }

  PointId observe(PointId at) {
    for (;;) {
      for (std::size_t channel = 0; channel < max_channels; ++channel) {
        if ((test_.points[at].unheard >> channel & 1U) == 0 && !queues_[channel].empty())
          return take_line(at, channel);
      }
      const Observation seen = link_->receive({});
      if (seen.kind == Observation::Kind::silence)
        return test_.rejects_silence_at(at) ? test_.points[at].otherwise
                                            : test_.branches_of(at).back().next;
      queues_[seen.channel].push_back(seen.line);
    }
  }

  PointId take_line(PointId at, std::size_t channel) {
    for (const Branch& branch : test_.branches_of(at)) {
      if (branch.channel != channel || branch.kind == Branch::Kind::silence) continue;
      if (branch.kind == Branch::Kind::hold) return branch.next;
      Variables captured;
      const auto fits = [&](AwaitedId id) {
        return vocabulary_[id].resolved.matches(queues_[channel].front(), values_, captured);
      };
      if (!std::ranges::all_of(vocabulary_[branch.lines].all_of, fits)) continue;
      for (const auto& [name, value] : captured) values_[name] = value;
      queues_[channel].pop_front();
      return branch.next;
    }
    return test_.points[at].otherwise;
  }

  const Vocabulary& vocabulary_;
  const TestCase& test_;
  std::unique_ptr<Link> link_;
  std::array<std::deque<std::string>, max_channels> queues_;
  Variables values_;
};

std::string verdict_on(const Suite& suite, std::map<std::string, std::string> script) {
  return PortTester(cases_of(suite), 0, oracle::scripted(std::move(script))(1)).run();
}

TEST(TestCases, AConformingSystemNeverFails) {
  std::map<std::string, std::size_t> verdicts;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const NetDrawing net = oracle::random_protocol(seed);
    if (!oracle::explore(net, 60).is_whole) continue;
    const bool has_two = seed % 2 == 1;
    const Specification specification =
        oracle::specification_of(net, has_two ? oracle::two_connections(net) : "{}");
    const TestCases tests =
        cases_of(make_suite(specification, {}, oracle::plan_for(net, {.effort = 0})));
    const Connector connect = oracle::conforming(net, seed);
    for (std::size_t run = 0; run < 3 * tests.cases.size(); ++run) {
      const std::size_t test = run / 3;
      const std::string verdict =
          has_two ? PortTester(tests, test, connect(2)).run() : run_text(tests, test, connect);
      ASSERT_NE(verdict, "fail");
      ++verdicts[verdict];
    }
  }
  EXPECT_GT(verdicts["pass"], 500U);
  EXPECT_GT(verdicts["pass"], 3 * verdicts["inconclusive"]);
}

TEST(TestCases, ADeterministicSystemGetsTheVerdictOfReplay) {
  const Suite suite =
      suite_of("start: idle\n ?a: idle -> p\n !x: p -> q\n !y: q -> r\n ?b: r -> s\n c: s -> t",
               {"?a", "!x", "!y", "?b", "c"});
  const TestCases tests = cases_of(suite);
  constexpr std::array answers{"", "x", "y", "ok", "x|y", "y|x", "x|y|y", "ok|ok"};
  std::size_t passes = 0;
  for (std::size_t code = 0; code < answers.size() * answers.size() * answers.size(); ++code) {
    const Connector system = oracle::scripted({{"a", answers.at(code % 8)},
                                               {"b", answers.at(code / 8 % 8)},
                                               {"c", answers.at(code / 64)}});
    const bool passes_replay = oracle::replay_all(suite, system).count(Verdict::pass) == 1;
    EXPECT_EQ(run_text(tests, 0, system), passes_replay ? "pass" : "fail") << code;
    passes += passes_replay ? 1 : 0;
  }
  EXPECT_GT(passes, 0U);
}

TEST(TestCases, AnotherOutputGoesOnIfItCanRejoinThePath) {
  const Suite suite = suite_of(
      "start: idle\n ?go: idle -> on\n !x: on -> done\n !y: on -> done\n !smoke: on -> broken\n"
      "!late: on -> away\n ?back: away -> done\n stop: done ->",
      {"?go", "!x", "stop"});
  EXPECT_EQ(verdict_on(suite, {{"go", "y"}, {"stop", "ok"}}), "pass");
  EXPECT_EQ(verdict_on(suite, {{"go", "y"}, {"stop", "no"}}), "fail");
  EXPECT_EQ(verdict_on(suite, {{"go", "late"}, {"stop", "ok"}}), "pass");
  EXPECT_EQ(verdict_on(suite, {{"go", "late"}, {"back", "x"}, {"stop", "ok"}}), "fail");
  EXPECT_EQ(verdict_on(suite, {{"go", "smoke"}}), "inconclusive");
  EXPECT_EQ(verdict_on(suite, {{"go", "z"}}), "fail");
  EXPECT_EQ(verdict_on(suite, {}), "fail");
}

TEST(TestCases, NeitherADetourNorReplayFiresAnAvoidedTransition) {
  const Suite suite =
      suite_of("start: idle\n ?go: idle -> on\n !x: on ->\n !y: on -> away\n ?wipe: away -> on",
               {"?go", "!x"}, "{}", {.avoid = {"?wipe"}});
  const std::map<std::string, std::string> script{{"go", "y"}, {"wipe", "wiped"}};
  EXPECT_EQ(verdict_on(suite, script), "inconclusive");
  EXPECT_EQ(oracle::replay_all(suite, oracle::scripted(script)).count(Verdict::inconclusive), 1U);
}

TEST(TestCases, ConcurrentOutputsPassInEveryOrder) {
  const Suite suite = suite_of(
      "start: s\n ?go: s -> p q r t\n !a: p -> d\n !b: q -> d\n !c: r -> d\n !e: t -> d\n end: 4*d "
      "->",
      {"?go", "!a", "!b", "!c", "!e", "end"});
  std::string order = "abce";
  do {
    const std::string lines{order[0], '|', order[1], '|', order[2], '|', order[3]};
    EXPECT_EQ(verdict_on(suite, {{"go", lines}, {"end", "ok"}}), "pass") << order;
    EXPECT_EQ(verdict_on(suite, {{"go", lines.substr(2)}, {"end", "ok"}}), "fail") << order;
  } while (std::ranges::next_permutation(order).found);
}

TEST(TestCases, AnOutputMayCrossAnInput) {
  const Suite suite =
      suite_of("start: s timer\n ?a: s -> t\n !x: t ->\n !tick: timer ?s ->", {"?a", "!x"});
  EXPECT_NE(verdict_on(suite, {{"", "tick"}, {"a", "x"}}), "fail");
  EXPECT_EQ(verdict_on(suite, {{"a", "x|tick"}}), "fail");
}

TEST(TestCases, ALineThatFitsTwoPatternsKeepsBothExplanations) {
  const Suite suite = suite_of(
      "start: s\n ?go: s -> t\n !number: t -> n\n !word: t -> w\n !even: n -> e\n !long: w -> e",
      {"?go", "!number", "!even"},
      R"({"labels": {"number": {"expect": {"pattern": "\\d+"}}, "word": {"expect": {"pattern": "\\w\\w+"}}}})");
  EXPECT_EQ(verdict_on(suite, {{"go", "12|even"}}), "pass");
  EXPECT_EQ(verdict_on(suite, {{"go", "12|long"}}), "pass");
  EXPECT_EQ(verdict_on(suite, {{"go", "1|long"}}), "fail");
  EXPECT_EQ(verdict_on(suite, {{"go", "ab|even"}}), "fail");
}

TEST(TestCases, ACaptureThatDependsOnTheExplanationIsRefusedByName) {
  const Suite suite =
      suite_of("start: s\n !one: s -> p\n !two: s -> q", {"!one"}, R"json({"labels": {
      "one": {"expect": {"pattern": "(?P<id>\\d)\\d"}},
      "two": {"expect": {"pattern": "\\d(?P<id>\\d)"}}}})json");
  EXPECT_NE(oracle::input_error_of([&] { cases_of(suite); }).find("${id}"), std::string::npos);
}

TEST(TestCases, StopAtTheMemoryLimit) {
  const Suite suite = suite_of("start: s\n a: s -> s", std::vector<std::string>(20'000, "a"));
  Budget budget({.megabytes = 1});
  EXPECT_THROW(derive_test_cases(suite, Wire(suite.specification), budget), MemoryLimitReached);
}

TEST(TestCases, GrowInStepWithThePathWhateverTheConcurrency) {
  const auto points_for = [](std::size_t outputs) {
    std::string net = "start:";
    std::string transitions;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < outputs; ++i) {
      net += " p" + std::to_string(i);
      transitions +=
          '\n' + names.emplace_back("!x" + std::to_string(i)) + ": p" + std::to_string(i) + " ->";
    }
    return cases_of(suite_of(net + transitions, names)).cases[0].points.size();
  };
  EXPECT_EQ(points_for(3), 8U);  // The subsets of the outputs.
  EXPECT_LT(points_for(40), 5000U);
}

}  // namespace
}  // namespace sogtest
