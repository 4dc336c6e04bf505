#include "suite/actions.h"

#include <gtest/gtest.h>

#include "oracle/errors.h"

namespace sogtest {
namespace {

Action action_of(const std::string& label, const LabelOverrides& overrides = {}) {
  Labels labels;
  const LabelId id = labels.intern(label);
  return read_actions(labels, overrides)[id];
}

TEST(Actions, FollowTheMarks) {
  EXPECT_EQ(action_of("?a"), Action{.send = "a"});
  EXPECT_EQ(action_of("a?"), Action{.send = "a"});
  EXPECT_EQ(action_of("!x"), Action{.expect = "x"});
  EXPECT_EQ(action_of("x !"), Action{.expect = "x"});
  EXPECT_EQ(action_of("tau"), Action{});
  EXPECT_EQ(action_of("delta"), Action{.quiet = true});
  EXPECT_EQ(action_of("G !TRUE"), (Action{.send = "G !TRUE", .expect = "ok"}));
}

TEST(Actions, FollowOverridesFirst) {
  EXPECT_EQ(action_of("open_door", {.inputs = {"open.*"}}), Action{.send = "open_door"});
  EXPECT_EQ(action_of("?a", {.outputs = {"?a"}}), Action{.expect = "a"});
  EXPECT_EQ(action_of("!x", {.internal = {".x"}}), Action{});
}

TEST(Actions, RefuseOverridesThatClashOrMatchNothing) {
  EXPECT_EQ(oracle::input_error_of([] { action_of("a", {.inputs = {"a"}, .outputs = {"."}}); }),
            "both --inputs and --outputs match the label \"a\"");
  EXPECT_TRUE(oracle::input_error_of([] {
                action_of("ab", {.inputs = {"a"}});
              }).starts_with("--inputs \"a\" matches no label"));
}

TEST(Actions, AMarkInFrontGoesBeforeOneAtTheEnd) {
  Labels labels;
  const LabelId output = labels.intern("!what?");
  const LabelId input = labels.intern("?stop!");
  EXPECT_EQ(read_actions(labels)[output], Action{.expect = "what?"});
  EXPECT_EQ(read_actions(labels)[input], Action{.send = "stop!"});
}

}  // namespace
}  // namespace sogtest
