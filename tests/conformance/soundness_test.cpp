// Random concurrent models, tested against themselves behind a wire with delays.

#include <gtest/gtest.h>

#include "conformance/online.h"
#include "oracle/nets.h"
#include "oracle/plan_check.h"
#include "oracle/systems.h"

namespace sogtest {
namespace {

TEST(Soundness, AConformingSystemNeverFails) {
  std::size_t tests = 0;
  std::size_t passed = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const NetDrawing net = oracle::random_protocol(seed);
    if (!oracle::explore(net, 60).is_whole) continue;
    const Specification specification =
        oracle::specification_of(net, seed % 2 == 0 ? "{}" : oracle::two_connections(net));
    const Suite suite = make_suite(specification, {}, oracle::plan_for(net, {.effort = 0}));
    for (const TestResult& test : oracle::replay_all(suite, oracle::conforming(net, seed)).tests) {
      ASSERT_TRUE(test.failures.empty()) << test.failures[0].reason;
      ++tests;
      passed += test.verdict == Verdict::pass ? 1 : 0;
    }
    const OnlineResult online =
        test_online(specification, oracle::conforming(net, seed), {.steps = 20, .seed = seed});
    ASSERT_FALSE(online.failure) << online.failure->reason;
  }
  EXPECT_GT(tests, 300U);
  EXPECT_GT(passed, tests * 8 / 10);
}

/// Adds up, and goes wrong on the third `add` in a row.
Connector faulty_counter() {
  return oracle::responding([in_a_row = 0](const std::string& input) mutable {
    in_a_row = input == "add" ? in_a_row + 1 : 0;
    return input.empty() ? "" : in_a_row == 3 ? "oops" : "ok";
  });
}

TEST(Online, ShrinksAFailureToASuiteThatFails) {
  const Specification specification =
      oracle::specification_of(oracle::net_of("add: ->\n a: ->\n b: ->\n c: ->"));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const OnlineResult result =
        test_online(specification, faulty_counter(), {.steps = 5000, .seed = seed});
    ASSERT_EQ(result.verdict, Verdict::fail);
    EXPECT_EQ(result.reproduction->tests.at(0).path, Path(3, TransitionId{0}));
    EXPECT_EQ(oracle::replay_all(*result.reproduction, faulty_counter()).count(Verdict::fail), 1U);
  }
}

TEST(Online, SteersToFullCoverageFasterThanItWanders) {
  const NetDrawing net = oracle::philosophers(10);
  OnlineOptions options{.steps = 100, .coverage = 100};
  EXPECT_EQ(test_online(oracle::specification_of(net), oracle::conforming(net, 1), options).stop,
            OnlineResult::Stop::coverage);
  options.walks_at_random = true;
  EXPECT_EQ(test_online(oracle::specification_of(net), oracle::conforming(net, 1), options).verdict,
            Verdict::inconclusive);
}

}  // namespace
}  // namespace sogtest
