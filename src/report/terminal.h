#pragma once

#include <string>

#include "suite/suite.h"

namespace sogtest {

/// Coverage, cost and how the labels were read, with the first dead and unknown targets.
std::string describe(const Suite& suite);

}  // namespace sogtest
