#pragma once

#include <string>

#include "symbolic/buddy.h"

namespace sogtest {

/// The exact number of markings in a set, in decimal.
std::string count_markings(Buddy& buddy, const Bdd& set);

}  // namespace sogtest
