#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "conformance/line_talk.h"

namespace sogtest {

/// What came in place of what a script expects.
struct Surprise {
  Observation seen;
  Duration waited;
  std::string expected;
};

/// Whether a line or a close that the script does not expect can be passed over.
using Excuse = std::function<bool(const Observation& seen, Duration waited)>;

/// Runs exchanges that the bindings add around a test, and that the model knows nothing of, up to
/// the first surprise. What they capture is added to `values`. Without an excuse, lines on other
/// channels are kept for later.
std::optional<Surprise> run_script(LineTalk& talk, std::span<const Exchange> script,
                                   Duration timeout, Variables& values, const Excuse& excuse = {});

}  // namespace sogtest
