#pragma once

#include <string>

#include "upkeep/check.h"
#include "upkeep/update.h"

namespace sogtest {

/// The first few of each kind of finding. These leave the verdict to the caller.
std::string describe(const Standing& standing);
std::string describe(const Update& update);

/// The whole of it, as a JSON object.
std::string json_summary(const Standing& standing);
std::string json_summary(const Update& update);

}  // namespace sogtest
