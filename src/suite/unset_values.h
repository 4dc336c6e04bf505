#pragma once

#include <set>
#include <string>
#include <vector>

#include "suite/suite.h"

namespace sogtest {

/// The variables that have a value when a test begins.
std::set<std::string> names_set_up(const Bindings& bindings);

/// A sentence for each variable that some test uses before anything has given it a value. The
/// planner knows only the model, so such a test could never pass.
std::vector<std::string> unset_values(const Suite& suite);

}  // namespace sogtest
