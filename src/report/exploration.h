#pragma once

#include <string>

#include "explore/explore.h"
#include "formats/json_writer.h"

namespace sogtest::exploration {

/// The finding with its steps, if there is one, and then the counts.
std::string describe(const Cluster& cluster, const Values& values, const Exploration& exploration);

/// Writes members into the object that is open.
void write_json(const Cluster& cluster, const Values& values, const Exploration& exploration,
                JsonWriter& json);

}  // namespace sogtest::exploration
