#pragma once

#include <string>

#include "model/model.h"
#include "sog/sog.h"

namespace sogtest {

/// The observation graph for Graphviz. An edge that leaves the explored part ends in a point.
std::string sog_dot(const Model& model, const GraphSummary& graph);

}  // namespace sogtest
