#pragma once

#include <string>
#include <vector>

#include "suite/arguments.h"

namespace sogtest {

/// One concrete step of a test, as the suite file shows it.
struct Step {
  enum class Kind : std::uint8_t { send, send_hex, expect, expect_pattern, expect_close, quiet };

  Kind kind;
  std::string text;
  /// Whether the text still has `${name}` for values that only a run can know.
  bool is_template = false;
  Channel channel = 0;
  /// Set on the first step of a transition that has parameters.
  const Variables* values = nullptr;
};

/// The key that holds a step's text, and the key that is true for it; either may be null.
struct StepKeys {
  const char* text;
  const char* flag;
};
StepKeys keys_of(Step::Kind kind);

/// Lists the steps of one test, a transition at a time.
class StepLister {
 public:
  explicit StepLister(const Wire& wire) : wire_(&wire) {}

  /// The result borrows the arguments, which may be null, and lasts until the next call.
  const std::vector<Step>& next(TransitionId transition, const Variables* arguments);

 private:
  const Wire* wire_;
  /// The last one sent of each parameter, unless a reply has captured it since.
  Variables values_;
  std::vector<Step> steps_;
};

}  // namespace sogtest
