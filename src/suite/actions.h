#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/action.h"
#include "model/model.h"

namespace sogtest {

/// Patterns that say what a label is, whatever its marks say.
struct LabelOverrides {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> internal;
  std::optional<LabelStyle> style;  ///< In place of the labels' own.
};

/// Reads `tau` as internal, `delta` as silence, and other labels as their style says. A call is
/// answered by `ok`. Throws InputError for an override that fits no label.
Actions read_actions(const Labels& labels, const LabelOverrides& overrides = {});

/// How the labels were read, such as "2 inputs, 3 outputs".
std::string describe(const Actions& actions);

}  // namespace sogtest
