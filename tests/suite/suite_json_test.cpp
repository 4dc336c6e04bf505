#include "suite/suite_json.h"

#include <gtest/gtest.h>

#include "oracle/errors.h"
#include "oracle/nets.h"
#include "support/text.h"

namespace sogtest {
namespace {

Suite suite_of(NetDrawing drawing, std::vector<Path> paths) {
  const auto model = std::make_shared<PetriNet>(std::move(drawing));
  return make_suite(
      {model, read_actions(model->labels())}, {.avoid = {"a.*"}, .max_length = 7},
      {std::move(paths), {.covered = 2, .dead = {{"d", "sog", "why"}}, .unknown = {"u"}}, 3});
}

Suite shop() {
  return suite_of(oracle::net_of("start: idle\n ?coin: idle -> paid\n !tea: paid -> idle"),
                  {{TransitionId{0}, TransitionId{1}}});
}

/// The error for the shop's file with its last `from` changed to `to`, which must name that line.
std::string error_after_edit(const std::string& from, const std::string& to) {
  std::string text = write_suite(shop());
  const std::size_t at = text.rfind(from);
  text.replace(at, from.size(), to);
  const std::string error = oracle::input_error_of([&] { read_suite({"s.json", text}); });
  const std::string place = "s.json:" + std::to_string(line_at(text, at)) + ": ";
  EXPECT_TRUE(error.starts_with(place)) << error;
  return error.substr(place.size());
}

TEST(SuiteJson, KeepsAnyNetAndAnyText) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    NetDrawing drawing = oracle::random_net(seed);
    drawing.transitions[TransitionId{0}].label = "?\"caf\xC3\xA9\\\t\x01";
    const std::string text = write_suite(suite_of(drawing, {}));
    const Suite suite = read_suite({"s.json", text});
    const auto& net = dynamic_cast<const PetriNet&>(*suite.specification.model);
    EXPECT_EQ(net.drawing().places, drawing.places);
    EXPECT_EQ(net.drawing().transitions, drawing.transitions);
    EXPECT_EQ(write_suite(suite), text);
  }
}

TEST(SuiteJson, RefusesAFileThatWasEditedOutOfShape) {
  EXPECT_EQ(error_after_edit("\"version\": 1", "\"version\": 99"),
            "/version: this release reads suites of version 1, not 99; upgrade sogtest");
  EXPECT_EQ(error_after_edit("\"!tea\"", "\"?coin\""),
            "/tests/0/path/1: \"?coin\" cannot fire here");
  EXPECT_EQ(error_after_edit("\"!tea\"", "\"x\""),
            "/tests/0/path/1: the model has no transition \"x\"");
  EXPECT_EQ(error_after_edit("\"tea\"", "\"soup\""),
            "/tests/0/steps/1: this step is not the one that the test's path gives");
  EXPECT_EQ(error_after_edit("\"!tea\", \"expect\": \"tea\"", "\"!tea\", \"expect\": \"a\\nb\""),
            "/model/actions/1/expect: a message cannot hold a line break");
  EXPECT_EQ(error_after_edit("\"tokens\": 1", "\"tokens\": -1"),
            "/model/places/0/tokens: expected a whole number from 0 to 1000000000000000");
  EXPECT_EQ(error_after_edit("\"tea\"", std::string(100, '[')),
            "JSON nested deeper than 64 levels");
  EXPECT_TRUE(error_after_edit("\"tea\"", "tea").starts_with("malformed JSON"));
}

TEST(Suite, IsNotMadeFromAPathThatCannotFire) {
  EXPECT_THROW(suite_of(oracle::net_of("t: p ->"), {{TransitionId{0}}}), std::logic_error);
}

TEST(Suite, GivesEqualPathsDistinctIds) {
  const Suite suite = suite_of(oracle::net_of("t: ->"), {{TransitionId{0}}, {TransitionId{0}}});
  EXPECT_NE(suite.tests[0].id, suite.tests[1].id);
}

}  // namespace
}  // namespace sogtest
