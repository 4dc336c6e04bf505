#pragma once

#include <string>

#include "explore/step.h"
#include "formats/json_writer.h"

namespace sogtest::exploration {

// See `schemas/schedule.schema.json`. A step names its message by content, so that a schedule
// outlives edits to the nodes.

void write_steps(const Cluster& cluster, const Values& values, const Schedule& schedule,
                 JsonWriter& json);
std::string write_schedule(const Cluster& cluster, const Values& values, const Schedule& schedule,
                           const std::string& reason);

/// Throws InputError.
Schedule read_schedule(const Cluster& cluster, Values& values, const Source& source);

}  // namespace sogtest::exploration
