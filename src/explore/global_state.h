#pragma once

#include <string>
#include <vector>

#include "explore/step.h"

namespace sogtest::exploration {

struct Event {
  NodeId node;
  ValueId name;
};

/// The nodes, the network, and the observed events so far.
///
/// A crash loses the messages on their way to and from the node, as does sending to it while it is
/// down. Its notices travel like messages from it, but are never lost to a later crash of the same
/// node.
struct GlobalState {
  struct Node {
    LocalState local;
    bool is_up = true;
    std::uint32_t sent = 0;
  };

  /// Before any node has started.
  explicit GlobalState(const Cluster& cluster);

  PerNode<Node> nodes;
  /// Deliveries, oldest first.
  std::vector<Step> pending;
  std::vector<Event> events;
  std::uint32_t crashes_left;
  std::uint32_t reboots_left;

  /// Whether a run may end here. It may also go on with a fault.
  bool is_quiet() const { return pending.empty(); }
  /// Deliveries, oldest first, and then faults.
  std::vector<Step> enabled(const Cluster& cluster) const;
  void apply(const Cluster& cluster, const Step& step, const Reaction& reaction);

  std::size_t bytes() const;

 private:
  void send(NodeId from, NodeId to, ValueId message);
  void crash(const Cluster& cluster, NodeId node);
  void reboot(const Cluster& cluster, NodeId node);
};

/// Equal for two states exactly if they have the same futures.
std::string key_of(const GlobalState& state, Delivery delivery);
std::string key_of(const std::vector<Event>& events);

/// The nodes and the events, as a checker reads them.
std::string outcome_json(const Cluster& cluster, const Values& values, const GlobalState& state);

}  // namespace sogtest::exploration
