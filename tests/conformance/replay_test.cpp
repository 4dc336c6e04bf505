#include "conformance/replay.h"

#include <map>
#include <sstream>

#include <gtest/gtest.h>

#include "oracle/nets.h"

namespace sogtest {
namespace {

/// For each input, the words that the system sends back; those for "" come on connecting.
/// The word CLOSE closes the connection.
using Script = std::map<std::string, std::string>;

class ScriptedSystem final : public Connection {
 public:
  explicit ScriptedSystem(Script script) : script_(std::move(script)) { send(""); }

  void send(std::string_view message) override {
    std::istringstream words(script_[std::string(message)]);
    for (std::string word; words >> word;) pending_.push_back(word);
  }
  Observation receive(Duration /*timeout*/) override {
    if (pending_.empty()) return {Observation::Kind::silence, {}};
    if (pending_.front() == "CLOSE") return {Observation::Kind::closed, {}};
    Observation seen{Observation::Kind::message, pending_.front()};
    pending_.pop_front();
    return seen;
  }
  void finish_sending() override {}

 private:
  Script script_;
  std::deque<std::string> pending_;
};

/// Replays the path of the net's first `length` transitions.
TestResult run(const std::string& net, std::size_t length, const Script& script) {
  const auto model = std::make_shared<PetriNet>(oracle::net_of(net));
  Path path;
  for (const TransitionId t : IdRange<TransitionId>(length)) path.push_back(t);
  const Suite suite = make_suite({model, read_actions(model->labels())}, {}, {.paths = {path}});
  const auto connect = [&] { return std::make_unique<ScriptedSystem>(script); };
  return replay(suite, connect, {}, [](const TestResult& /*test*/) {}).tests.at(0);
}

constexpr const char* shop = "start: a\n ?coin: a -> b\n !tea: b -> a";

TEST(Replay, PassesTheExpectedOutput) {
  EXPECT_EQ(run(shop, 2, {{"coin", "tea"}}).verdict, Verdict::pass);
}

TEST(Replay, FailsAWrongMissingOrExtraOutputAndAClose) {
  for (const char* reply : {"soup", "", "tea tea", "CLOSE"}) {
    EXPECT_EQ(run(shop, 2, {{"coin", reply}}).verdict, Verdict::fail) << reply;
  }
  EXPECT_EQ(run(shop, 2, {{"coin", "soup"}}).reason,
            "the system sent \"soup\", but the model allows only \"tea\"");
}

TEST(Replay, DoesNotFailAnotherAllowedOutput) {
  const std::string net = std::string(shop) + "\n !soup: b -> a";
  EXPECT_EQ(run(net, 2, {{"coin", "soup"}}).verdict, Verdict::inconclusive);
}

TEST(Replay, PassesConcurrentOutputsInAnyOrder) {
  const std::string net = "start: a\n ?go: a -> b c\n !x: b ->\n !y: c ->";
  EXPECT_EQ(run(net, 3, {{"go", "y x"}}).verdict, Verdict::pass);
}

TEST(Replay, PassesAnOutputThatCrossesAnInput) {
  const std::string net =
      "start: a\n ?ask: a -> b\n !reply: b ->\n !hello: a -> c\n ?ask#2: c -> b";
  EXPECT_EQ(run(net, 2, {{"", "hello"}, {"ask", "reply"}}).verdict, Verdict::pass);
}

TEST(Replay, CannotFailAfterAnInputThatMayBeUnspecified) {
  const std::string net = "start: a\n ?ask: a -> b\n !reply: b ->\n !bye: a -> c";
  EXPECT_EQ(run(net, 2, {{"", "bye"}, {"ask", "anything"}}).verdict, Verdict::inconclusive);
}

TEST(Replay, SeesThroughInternalSteps) {
  const std::string net = "start: a\n tau: a -> b\n ?go: b -> c\n tau#2: c -> d\n !x: d ->";
  EXPECT_EQ(run(net, 4, {{"go", "x"}}).verdict, Verdict::pass);
  EXPECT_EQ(run(net, 4, {}).verdict, Verdict::fail);
  EXPECT_EQ(run(net + "\n tau#3: d -> d", 4, {}).verdict, Verdict::inconclusive);
}

TEST(Replay, ChecksSilence) {
  const std::string net = "start: a\n delta: a -> b\n ping: b ->";
  EXPECT_EQ(run(net, 2, {{"ping", "ok"}}).verdict, Verdict::pass);
  EXPECT_EQ(run(net, 2, {{"", "noise"}, {"ping", "ok"}}).verdict, Verdict::fail);
  EXPECT_EQ(run(net, 1, {{"", "CLOSE"}}).verdict, Verdict::fail);
}

}  // namespace
}  // namespace sogtest
