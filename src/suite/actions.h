#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.h"

namespace sogtest {

/// What a label means on the wire, from the tester's side. With no part set, it is internal.
struct Action {
  std::optional<std::string> send;
  std::optional<std::string> expect;  ///< After `send`, if there are both.
  bool quiet = false;

  bool is_internal() const { return !send && !expect && !quiet; }
  bool operator==(const Action&) const = default;
};

using Actions = IdVector<LabelId, Action>;

/// Patterns that say what a label is, whatever its marks say.
struct LabelOverrides {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> internal;
};

/// Reads `?a` as an input, `!x` as an output, `tau` as internal, `delta` as silence, and any other
/// label as a call that is answered by `ok`. Throws InputError for an override that fits no label.
Actions read_actions(const Labels& labels, const LabelOverrides& overrides = {});

/// How the labels were read, such as "2 inputs, 3 outputs".
std::string describe(const Actions& actions);

}  // namespace sogtest
