#include <fmt/core.h>
#include <gtest/gtest.h>

#include "formats/read_model.h"
#include "oracle/clusters.h"

namespace sogtest::exploration {
namespace {

using oracle::cluster_of;
using oracle::explore;
using oracle::Moment;
using oracle::Protocol;
using Steps = std::vector<std::string>;

constexpr std::array all_strategies{Strategy::dfs, Strategy::dpor, Strategy::semantic,
                                    Strategy::random};

/// n2, n3 and so on each send one letter to n1.
Protocol letters(const std::string& text, const std::function<void(Moment&)>& receive) {
  return {cluster_of(text.size() + 1), [=](Moment& m) {
            if (!m.is_boot()) return receive(m);
            if (m.node != "n1") m.send("n1", text.substr(m.node[1] - '2', 1));
          }};
}

void append(Moment& moment) {
  moment.state += moment.message;
}

testing::AssertionResult found(const Exploration& result, Problem problem, std::string_view words) {
  if (!result.finding) return testing::AssertionFailure() << "nothing was found";
  if (result.finding->problem == problem && result.finding->reason.find(words) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << result.finding->reason;
}

TEST(Shrinking, DropsFaultsAndStepsThatTheViolationDoesNotNeed) {
  Protocol protocol = letters("abc", [](Moment& m) {
    if (m.message == "a" && m.state.empty()) m.sends = {{"n2", "noise"}, {"n3", "noise"}};
    if (m.node == "n1") append(m);
  });
  protocol.cluster.crashes = 2;
  protocol.rejects = [](const std::string& outcome) {
    return outcome.find("\"cab\"") != std::string::npos ||
           outcome.find("\"acb\"") != std::string::npos;
  };
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const oracle::Explored result = explore(protocol, {Strategy::random, seed});
    EXPECT_EQ(result.steps, (Steps{R"(n1 gets "c" from n4)", R"(n1 gets "a" from n2)",
                                   R"(n1 gets "b" from n3)"}));
  }
}

TEST(Replay, SaysWhenAScheduleNoLongerFits) {
  Protocol protocol = letters("ab", append);
  protocol.rejects = [](const std::string& outcome) {
    return outcome.find("ba") != std::string::npos;
  };
  const std::string schedule = explore(protocol, {}).schedule_file;
  EXPECT_EQ(oracle::replay(protocol, schedule).violations, 1);
  const Exploration fixed = oracle::replay(letters("ab", append), schedule);
  EXPECT_EQ(std::pair(fixed.violations, fixed.incomplete),
            std::pair(std::size_t{0}, std::string()));
  EXPECT_EQ(oracle::replay(letters("ac", append), schedule).incomplete,
            R"(1 step of the schedule could not be taken, first step 1: n1 gets "b" from n3)");
}

TEST(Nodes, ThatDieOrHangAreReportedWithTheirSchedule) {
  for (const Problem problem : {Problem::died, Problem::hung}) {
    const Protocol protocol = letters("abc", [=](Moment& m) {
      if (m.state.empty() && m.message == "c") throw NodeError(problem, "gone");
      append(m);
    });
    for (const Strategy strategy : all_strategies) {
      const oracle::Explored result = explore(protocol, {strategy});
      EXPECT_TRUE(found(result, problem, "gone"));
      EXPECT_EQ(result.steps, Steps{R"(n1 gets "c" from n4)"});
      EXPECT_EQ(result.violations, 1);
    }
  }
}

TEST(Nodes, ThatBehaveDifferentlyOnTheSamePrefixAreReported) {
  for (const Strategy strategy : all_strategies) {
    int clock = 0;
    const Protocol protocol = letters("abc", [&](Moment& m) { m.state = std::to_string(++clock); });
    EXPECT_TRUE(
        found(explore(protocol, {strategy}), Problem::nondeterministic, "n1 behaves differently"));
  }
}

TEST(Nodes, WhoseViolationDoesNotRecurAreNondeterministic) {
  int clock = 0;
  Protocol protocol = letters("a", [&](Moment& m) { m.state = ++clock == 1 ? "bad" : "good"; });
  protocol.rejects = [](const std::string& outcome) {
    return outcome.find("bad") != std::string::npos;
  };
  const Exploration result = explore(protocol, {});
  EXPECT_TRUE(found(result, Problem::nondeterministic, "not when its schedule was run again"));
  EXPECT_EQ(result.violations, 0);
}

TEST(Claims, ThatMessagesCommuteAreChecked) {
  for (const Claim::Kind kind : {Claim::Kind::increment, Claim::Kind::constant}) {
    Protocol protocol = letters("ab", append);
    protocol.classify = [=](const Moment& /*moment*/) { return std::pair(kind, "same"); };
    EXPECT_TRUE(found(explore(protocol, {Strategy::semantic}), Problem::false_claim,
                      "does not matter whether"));
    EXPECT_EQ(explore(protocol, {.strategy = Strategy::semantic, .check_runs = 0}).outcomes.size(),
              1);
  }
}

TEST(Claims, OfDifferentConstantsDoNotCommute) {
  Protocol protocol = letters("aba", [](Moment& m) { m.state = m.message; });
  protocol.classify = [](const Moment& m) { return std::pair(Claim::Kind::constant, m.message); };
  const Exploration result = explore(protocol, {Strategy::semantic});
  EXPECT_FALSE(result.finding);
  EXPECT_EQ(result.outcomes.size(), 2);
}

TEST(Claims, ToDiscardMustHoldNowAndLater) {
  const auto discards_b_at_first = [](const Moment& m) {
    return std::pair(
        m.message == "b" && m.state.empty() ? Claim::Kind::discard : Claim::Kind::modify, "");
  };
  Protocol protocol = letters("b", append);
  protocol.classify = discards_b_at_first;
  EXPECT_TRUE(
      found(explore(protocol, {Strategy::semantic}), Problem::false_claim, "nothing happens"));

  protocol = letters("ab", [](Moment& m) {
    if (m.message == "a" || !m.state.empty()) append(m);
  });
  protocol.classify = discards_b_at_first;
  EXPECT_TRUE(
      found(explore(protocol, {Strategy::semantic}), Problem::false_claim, "the order matters"));
}

TEST(Claims, ThatLeadToAnImpossibleOutcomeAreNoViolation) {
  Protocol protocol = letters("a", append);
  protocol.classify = [](const Moment& /*moment*/) { return std::pair(Claim::Kind::discard, ""); };
  protocol.rejects = [](const std::string& outcome) {
    return outcome.find("\"a\"") == std::string::npos;
  };
  for (const bool keeps_going : {false, true}) {
    const Exploration result =
        explore(protocol, {.strategy = Strategy::semantic, .keeps_going = keeps_going});
    EXPECT_TRUE(found(result, Problem::false_claim, "nothing happens"));
    EXPECT_EQ(result.violations, 0);
  }
}

TEST(Claims, OfSymmetryAreChecked) {
  Protocol protocol = letters("ab", append);
  protocol.cluster.symmetric = {{NodeId{1}, NodeId{2}}};
  EXPECT_TRUE(
      found(explore(protocol, {Strategy::semantic}), Problem::false_claim, "declared symmetric"));
}

TEST(Claims, ThatAStateIsWholeAreChecked) {
  std::string hidden;
  Protocol protocol = letters("abc", [&](Moment& m) {
    hidden = m.state.empty() ? m.message : hidden + m.message;
    m.state = hidden.size() == 3 ? hidden : std::to_string(hidden.size());
  });
  EXPECT_TRUE(found(explore(protocol, {Strategy::semantic}), Problem::nondeterministic,
                    "all of its state"));
}

Protocol under_model(const std::string& text, const std::string& aut) {
  Protocol protocol = letters(text, [](Moment& m) { m.events = {m.message}; });
  protocol.model = read_model({"m.aut", aut});
  return protocol;
}

TEST(ModelProperty, RejectsTheFirstEventThatTheModelDoesNotAllow) {
  const Protocol protocol =
      under_model("abc", "des (0, 4, 3)\n(0, a, 1)\n(1, tau, 2)\n(2, b, 2)\n(2, c, 2)\n");
  for (const Strategy strategy : all_strategies) {
    const oracle::Explored result = explore(protocol, {strategy});
    EXPECT_TRUE(found(result, Problem::violation, R"(but the model allows only "a")"));
    EXPECT_EQ(result.steps.size(), 1);
  }
  EXPECT_EQ(explore(protocol, {.keeps_going = true}).violations, 4);
}

TEST(ModelProperty, ObligesOutputsButNotOtherLabels) {
  const auto then = [](const char* label) {
    return explore(
        under_model("a", fmt::format("des (0, 2, 3)\n(0, \"!a\", 1)\n(1, \"{}\", 2)\n", label)),
        {});
  };
  EXPECT_TRUE(found(then("!b"), Problem::violation, "the model must go on"));
  EXPECT_FALSE(then("?b").finding);
  EXPECT_FALSE(then("b").finding);
}

TEST(ModelProperty, JudgesRunsThatNeverEnd) {
  Protocol protocol = under_model("a", "des (0, 1, 2)\n(0, b, 1)\n");
  protocol.react = [once = protocol.react](Moment& m) {
    if (m.message != "again") once(m);
    if (m.node == "n1") m.send("n1", "again");
  };
  for (const Strategy strategy : all_strategies)
    EXPECT_TRUE(found(explore(protocol, {.strategy = strategy, .max_depth = 6}), Problem::violation,
                      "event 1"));
}

TEST(ModelProperty, SeesAnEventBesideALoopThatCouldRunForEver) {
  Protocol protocol = under_model("a", "des (0, 1, 2)\n(0, b, 1)\n");
  protocol.react = [](Moment& m) {
    if (m.node == "n1" || m.is_boot()) m.send(m.node, "again");
    if (m.node == "n2" && !m.is_boot()) m.events = {"a"};
  };
  EXPECT_TRUE(found(explore(protocol, {Strategy::semantic}), Problem::violation, "event 1"));
}

}  // namespace
}  // namespace sogtest::exploration
