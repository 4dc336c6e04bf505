#pragma once

#include <map>
#include <vector>

#include "suite/suite.h"

namespace sogtest {

using Firings = std::map<LabelId, std::size_t>;

/// The suite's tests, with loops, further steps and new tests, so that each label fires that much
/// more often at little cost. Each label must fire already, and no other transition is brought in.
/// The tests meet all the targets that they met. Those that have an id stay as they are, and the
/// others must have no values yet.
std::vector<Test> lengthened(const Suite& suite, Firings owed);

}  // namespace sogtest
