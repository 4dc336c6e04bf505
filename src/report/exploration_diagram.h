#pragma once

#include "explore/explore.h"
#include "report/sequence_diagram.h"

namespace sogtest::exploration {

/// The run of a finding, with its faults and its end highlighted.
SequenceDiagram diagram_of(const Cluster& cluster, const Values& values, const Finding& finding);

}  // namespace sogtest::exploration
