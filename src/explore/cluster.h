#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/json_reader.h"
#include "model/ids.h"
#include "support/pattern.h"

namespace sogtest::exploration {

enum class NodeId : std::uint32_t {};

template <class T>
using PerNode = IdVector<NodeId, T>;

constexpr std::size_t max_nodes = 64;
using NodeSet = std::bitset<max_nodes>;

enum class Delivery : std::uint8_t {
  fifo,  ///< In order on each link from one node to another.
  any,
};

/// A distributed system under test. See `schemas/cluster.schema.json`.
struct Cluster {
  struct Node {
    std::string name;
    std::string command;
    bool may_crash = true;
  };

  PerNode<Node> nodes;
  /// Groups of nodes that differ in nothing but their names.
  std::vector<std::vector<NodeId>> symmetric;
  Delivery delivery = Delivery::fifo;
  std::uint32_t crashes = 0;
  std::uint32_t reboots = 0;
  /// Whether the other nodes get a notice of each crash.
  bool has_notices = true;

  /// The property is one of these two.
  std::optional<std::string> checker;
  std::optional<std::filesystem::path> model;
  /// The events that it observes; all, if this is unset.
  std::optional<std::vector<Pattern>> observed;

  /// Where commands run.
  std::filesystem::path folder;

  const std::string& name(NodeId node) const { return nodes[node].name; }
  std::vector<std::string> names() const;
  std::optional<NodeId> find(std::string_view node_name) const;
  /// The node that the value names. Throws InputError.
  NodeId read_name(const JsonValue& value) const;
};

/// Throws InputError.
Cluster read_cluster(const Source& source);

}  // namespace sogtest::exploration
