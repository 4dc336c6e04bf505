#include "conformance/replay.h"

#include <gtest/gtest.h>

#include "oracle/nets.h"
#include "oracle/systems.h"

namespace sogtest {
namespace {

using oracle::scripted;
using Names = std::vector<std::string>;

/// A suite with one test: the net's first `length` transitions.
Suite suite_of(const std::string& net, std::size_t length, const std::string& bindings = "{}") {
  Path path;
  for (const TransitionId t : IdRange<TransitionId>(length)) path.push_back(t);
  return make_suite(oracle::specification_of(oracle::net_of(net), bindings), {}, {.paths = {path}});
}

TestResult run(const std::string& net, std::size_t length, const Connector& system,
               const std::string& bindings = "{}") {
  return oracle::replay_all(suite_of(net, length, bindings), system).tests.at(0);
}

Verdict verdict(const std::string& net, std::size_t length,
                std::map<std::string, std::string> script, const std::string& bindings = "{}") {
  return run(net, length, scripted(std::move(script)), bindings).verdict;
}

constexpr const char* shop = "start: a\n ?coin: a -> b\n !tea: b -> a";

TEST(Replay, PassesTheExpectedOutput) {
  EXPECT_EQ(verdict(shop, 2, {{"coin", "tea"}}), Verdict::pass);
}

TEST(Replay, FailsAWrongMissingOrExtraOutputAndACloseAfterTheLastStepToo) {
  for (const std::size_t length : {1, 2}) {
    for (const char* reply : {"soup", "", "tea|tea", "CLOSE"}) {
      EXPECT_EQ(verdict(shop, length, {{"coin", reply}}), Verdict::fail) << reply;
    }
  }
  const Failure failure = run(shop, 2, scripted({{"coin", "soup"}})).failures.at(0);
  EXPECT_EQ(failure.reason, "the system sent \"soup\", but the model allows only \"tea\"");
  EXPECT_EQ(failure.trace, (Names{"sent     \"coin\"", "received \"soup\""}));
  EXPECT_EQ(failure.fails_alone, true);
}

TEST(Replay, DoesNotTakeADeadSystemForAQuietOne) {
  EXPECT_EQ(verdict("?poke: ->", 1, {}), Verdict::pass);
  EXPECT_EQ(verdict("?poke: ->", 1, {{"poke", "CLOSE"}}), Verdict::fail);
}

TEST(Replay, PlansAgainAfterAnotherAllowedOutput) {
  const std::string net = std::string(shop) + "\n !soup: b -> a";
  const auto soup_twice = [coins = 0](const std::string& input) mutable {
    return input.empty() ? "" : ++coins < 3 ? "soup" : "tea";
  };
  EXPECT_EQ(run(net, 2, oracle::responding(soup_twice)).verdict, Verdict::pass);
  const TestResult never = run(net, 2, scripted({{"coin", "soup"}}));
  EXPECT_EQ(never.verdict, Verdict::inconclusive);
  EXPECT_EQ(never.unreached, Path{TransitionId{1}});
}

TEST(Replay, PassesConcurrentOutputsInAnyOrder) {
  EXPECT_EQ(verdict("start: a\n ?go: a -> b c\n !x: b ->\n !y: c ->", 3, {{"go", "y|x"}}),
            Verdict::pass);
}

TEST(Replay, DoesNotFailAnOutputThatCrossesAnInput) {
  const std::string net = "start: a\n ?ask: ?a -> b\n !reply: b ->\n !hello: !c -> c";
  EXPECT_EQ(verdict(net, 2, {{"", "hello"}, {"ask", "reply"}}), Verdict::pass);
}

TEST(Replay, CannotFailAfterAnInputThatMayBeUnspecified) {
  const std::string net = "start: a\n ?ask: a -> b\n !reply: b ->\n !bye: a -> c";
  EXPECT_EQ(verdict(net, 2, {{"", "bye"}, {"ask", "anything"}}), Verdict::inconclusive);
}

TEST(Replay, SeesThroughInternalSteps) {
  const std::string net = "start: a\n tau: a -> b\n ?go: b -> c\n tau#2: c -> d\n !x: d ->";
  EXPECT_EQ(verdict(net, 4, {{"go", "x"}}), Verdict::pass);
  EXPECT_EQ(verdict(net, 4, {}), Verdict::fail);
  EXPECT_EQ(verdict(net + "\n tau#3: d -> d", 4, {}), Verdict::inconclusive);
}

TEST(Replay, ChecksSilence) {
  const std::string net = "start: a\n delta: a -> b\n ping: b ->";
  EXPECT_EQ(verdict(net, 2, {{"ping", "ok"}}), Verdict::pass);
  EXPECT_EQ(verdict(net, 2, {{"", "noise"}, {"ping", "ok"}}), Verdict::fail);
  EXPECT_EQ(verdict(net, 1, {{"", "CLOSE"}}), Verdict::fail);
}

TEST(Replay, CountsOnlyTheTransitionsThatObservationsProve) {
  const Suite suite = suite_of("start: a\n ?go: a -> b\n !x: b ->\n ?go#twin: a -> b", 2);
  const RunResult result = oracle::replay_all(suite, scripted({{"go", "x"}}));
  EXPECT_EQ(result.tests.at(0).verdict, Verdict::pass);
  EXPECT_EQ(result.proved, Path{TransitionId{1}});
  EXPECT_EQ(result.unproved, Path{TransitionId{0}});
}

TEST(Replay, FindsTheBugsBehindABugAndReportsKnownOnesApart) {
  const Suite suite = suite_of("a: ->\n b: ->\n c: ->\n d: ->", 4);
  const Connector system = scripted({{"a", "no"}, {"b", "ok"}, {"c", "no"}, {"d", "ok"}});
  const RunResult result = oracle::replay_all(suite, system);
  EXPECT_EQ(result.tests.at(0).failures.size(), 2U);
  EXPECT_EQ(result.proved, (Path{TransitionId{1}, TransitionId{3}}));
  EXPECT_EQ(
      oracle::replay_all(suite, system, {.known_failures = {TransitionId{0}}}).tests.at(0).verdict,
      Verdict::fail);
  EXPECT_EQ(
      oracle::replay_all(suite, system, {.known_failures = {TransitionId{0}, TransitionId{2}}})
          .tests.at(0)
          .verdict,
      Verdict::known_failure);
}

TEST(Replay, ReportsAWrongOutputOnceAndAtThatOutput) {
  for (const std::size_t length : {1, 2}) {
    const TestResult test = oracle::replay_all(suite_of(shop, length), scripted({{"coin", "soup"}}),
                                               {.known_failures = {TransitionId{1}}})
                                .tests.at(0);
    EXPECT_EQ(test.verdict, Verdict::known_failure);
    EXPECT_EQ(test.failures.size(), 1U);
  }
}

TEST(Replay, FailsACloseDuringTheTearDown) {
  EXPECT_EQ(verdict(shop, 2, {{"coin", "tea|CLOSE"}},
                    R"({"teardown": {"send": "bye", "expect": "bye"}})"),
            Verdict::fail);
}

TEST(Replay, TearsDownOnTheConnectionsThatAreStillOpen) {
  constexpr const char* bindings = R"({"connections": ["user", "admin"],
      "labels": {"quit": {"expect": {"close": true}}},
      "teardown": [{"send": "bye"}, {"connection": "admin", "send": "wipe", "expect": "ok"}]})";
  for (const char* answer : {"CLOSE", "no|CLOSE"}) {
    Names inputs;
    run("start: s\n quit: s ->", 1, oracle::responding([&](const std::string& input) {
          inputs.push_back(input);
          return input == "quit" ? answer : input == "wipe" ? "ok" : "";
        }),
        bindings);
    EXPECT_NE(std::ranges::find(inputs, "wipe"), inputs.end()) << answer;
  }
}

TEST(Replay, GivesUpOnASystemThatMayBeSteppingInternallyForEver) {
  EXPECT_EQ(verdict("start: p\n a: p -> p\n tau: p -> p", 1, {}), Verdict::inconclusive);
}

TEST(Replay, SaysWhenAFailureDoesNotRepeat) {
  int coins = 0;
  const auto soup_once = [&](const std::string& input) {
    return input.empty() ? "" : ++coins == 1 ? "soup" : "tea";
  };
  EXPECT_EQ(run(shop, 2, oracle::responding(soup_once)).failures.at(0).fails_alone, false);
}

constexpr const char* login = "start: out\n login: out -> in\n use: in -> in";
constexpr const char* login_bindings = R"json({
  "greeting": "welcome", "ignore": {"pattern": "#.*"},
  "labels": {"login": {"send": ["USER", "PASS"], "expect": {"pattern": "id (?P<id>[^ ]+)"}},
             "use": {"send": "USE ${id}", "expect": [{"pattern": "${id} is (in|on)"}, {"close": true}]}}})json";

TEST(Replay, UsesACapturedValueAsPlainText) {
  std::map<std::string, std::string> script{
      {"", "#note|welcome"}, {"USER\nPASS", "id a.c"}, {"USE a.c", "a.c is in|#note|CLOSE"}};
  EXPECT_EQ(verdict(login, 2, script, login_bindings), Verdict::pass);
  script["USE a.c"] = "abc is in|CLOSE";
  EXPECT_EQ(verdict(login, 2, script, login_bindings), Verdict::fail);
  script["USER\nPASS"] = "id a\rc";
  EXPECT_EQ(verdict(login, 2, script, login_bindings), Verdict::inconclusive);
  script[""] = "go away";
  EXPECT_EQ(verdict(login, 2, script, login_bindings), Verdict::fail);
}

TEST(Replay, KeepsTheConnectionWhenAMessageResets) {
  Suite suite = suite_of(
      shop, 2,
      R"({"reset": {"send": "RESET", "expect": "done"}, "setup": {"send": "up"}, "teardown": {"send": {"hex": "64 6e"}}})");
  suite.tests.push_back(suite.tests[0]);
  Names inputs;
  const RunResult result =
      oracle::replay_all(suite, oracle::responding([&](const std::string& input) {
                           inputs.push_back(input);
                           return input == "RESET" ? "done" : input == "coin" ? "tea" : "";
                         }));
  EXPECT_EQ(result.count(Verdict::pass), 2U);
  EXPECT_EQ(inputs, (Names{"", "RESET", "up", "coin", "dn", "RESET", "up", "coin", "dn", "RESET"}));
}

TEST(Replay, SplitsASuiteIntoDisjointBalancedShards) {
  std::vector<Path> paths;
  for (const std::size_t length : {9, 1, 4, 4, 6, 3}) paths.emplace_back(length, TransitionId{0});
  const Suite suite =
      make_suite(oracle::specification_of(oracle::net_of("t: ->")), {}, {.paths = paths});
  using Tests = std::vector<std::size_t>;
  EXPECT_EQ(shard_of(suite, 1, 3), (Tests{0, 1}));
  EXPECT_EQ(shard_of(suite, 2, 3), (Tests{4, 5}));
  EXPECT_EQ(shard_of(suite, 3, 3), (Tests{2, 3}));
}

}  // namespace
}  // namespace sogtest
