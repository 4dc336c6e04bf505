#pragma once

#include <memory>

#include "explore/nodes.h"
#include "support/duration.h"

namespace sogtest::exploration {

struct NodeTimeouts {
  Duration step{};
  Duration start{};  ///< For a new process to connect.
};

/// A process for each node, which connects back on loopback. One that cannot reset itself is
/// replaced at each start. Calls throw EnvironmentError if a process never connects. The cluster
/// and the values must outlive the result.
std::unique_ptr<Nodes> node_processes(const Cluster& cluster, Values& values,
                                      NodeTimeouts timeouts);

}  // namespace sogtest::exploration
