#pragma once

#include <cstdint>
#include <vector>

#include "explore/cluster.h"
#include "explore/values.h"

namespace sogtest::exploration {

/// One thing that happens to one node.
struct Step {
  enum class Kind : std::uint8_t { start, deliver, crash, reboot };

  Kind kind = Kind::start;
  NodeId node{};
  NodeId from{};
  /// The message, which is null for the notice that `from` has crashed; or the disk to boot from.
  ValueId value = ValueId::null;
  /// How many messages `from` had sent before this one, which tells equal messages apart.
  std::uint32_t serial = 0;

  bool is_delivery() const { return kind == Kind::deliver; }
  bool is_notice() const { return is_delivery() && value == ValueId::null; }
  bool is_fault() const { return kind == Kind::crash || kind == Kind::reboot; }
  bool shares_link_with(const Step& other) const {
    return node == other.node && from == other.from;
  }
  /// Whether the node cannot tell the two apart.
  bool is_like(const Step& other) const {
    return kind == other.kind && shares_link_with(other) && value == other.value;
  }
  bool operator==(const Step&) const = default;
};

/// The steps of a run after every node has started.
using Schedule = std::vector<Step>;

constexpr std::size_t max_schedule_steps = 10'000;

struct Send {
  NodeId to;
  ValueId message;
  bool operator==(const Send&) const = default;
};

struct LocalState {
  ValueId memory = ValueId::null;
  ValueId disk = ValueId::null;  ///< What survives a crash.
  bool operator==(const LocalState&) const = default;
};

/// All that a node does in one step.
struct Reaction {
  LocalState after;
  std::vector<Send> sends;
  std::vector<ValueId> events;
  bool operator==(const Reaction&) const = default;
};

struct Turn {
  Step step;
  Reaction reaction;
};

}  // namespace sogtest::exploration
