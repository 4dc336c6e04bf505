#pragma once

#include <optional>
#include <string>

#include "model/ids.h"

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

}  // namespace sogtest
