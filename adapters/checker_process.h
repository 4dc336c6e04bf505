#pragma once

#include <memory>

#include "explore/property.h"
#include "support/duration.h"

namespace sogtest::exploration {

/// The cluster's checker command, as a property that throws EnvironmentError if the command neither
/// accepts nor rejects. The cluster and the values must outlive the result.
std::unique_ptr<Property> checker_process(const Cluster& cluster, const Values& values,
                                          Duration timeout);

}  // namespace sogtest::exploration
