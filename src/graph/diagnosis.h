#pragma once

#include <string>
#include <vector>

#include "graph/unfold.h"
#include "model/action.h"

namespace sogtest {

/// One kind of thing that a modeller may not have meant.
struct Finding {
  std::string kind;
  std::size_t count = 0;
  std::vector<std::string> examples;  ///< The first few.
};

/// The kinds that occur. Unreachable parts are looked for only if the unfolding is whole.
std::vector<Finding> diagnose(const Model& model, const Actions& actions,
                              const Unfolding& unfolding);

}  // namespace sogtest
