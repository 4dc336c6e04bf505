#pragma once

#include <memory>
#include <set>
#include <string>

#include "exports/detour.h"
#include "exports/test_case.h"

namespace sogtest {

/// What the tester has in mind at a point of a test case, beside what it knows of the system.
struct Situation {
  Point point;
  /// Null on the test's own path.
  std::shared_ptr<const Detour> detour;
  /// Set if the last input's planned answer is silence.
  bool owes_silence = false;
  /// Outputs that were judged after the last step.
  std::size_t closing_outputs = 0;
};

/// Equal for two points if the tester can go on from both in the same way. `lead` is the state that
/// is furthest along the plan, if any. Only the named variables count.
std::string fingerprint(const Situation& situation, const Knowledge& knowledge,
                        const TrackedState* lead, const Bindings& bindings,
                        const std::set<std::string>& variables);

}  // namespace sogtest
