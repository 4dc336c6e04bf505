#pragma once

#include <cstdint>
#include <vector>

#include "model/ids.h"

namespace sogtest {

enum class NodeId : std::uint32_t {};
enum class ArcId : std::uint32_t {};

constexpr NodeId root{0};
/// Arcs in the order in which a test takes them, from the root.
using Route = std::vector<ArcId>;

/// The states that a model can reach and the steps between them, numbered breadth-first. So a lower
/// node or arc is never further from the root than a higher one.
class Graph {
 public:
  struct Arc {
    NodeId source;
    TransitionId transition;
    NodeId target;
  };

  const Arc& operator[](ArcId arc) const { return arcs_[arc]; }
  IdRange<NodeId> nodes() const { return depths_.ids(); }
  IdRange<ArcId> arcs() const { return arcs_.ids(); }
  std::size_t node_count() const { return depths_.size(); }
  std::size_t arc_count() const { return arcs_.size(); }

  bool is_expanded(NodeId node) const { return node < next_to_expand(); }
  /// False if the search stopped early: some nodes then lack their arcs.
  bool is_whole() const { return index_of(next_to_expand()) == node_count(); }
  IdRange<ArcId> leaving(NodeId node) const {
    if (!is_expanded(node)) return IdRange<ArcId>(0);
    return {starts_[index_of(node)], starts_[index_of(node) + 1]};
  }

  std::size_t depth(NodeId node) const { return depths_[node]; }
  /// The last arc of a shortest route to the node, which must not be the root.
  ArcId parent(NodeId node) const { return parents_[node]; }
  Route shortest_route(NodeId node) const;
  Path path_of(const Route& route) const;

  // To build one: add the arcs of `next_to_expand`, close it, and repeat until the graph is whole.
  NodeId next_to_expand() const { return static_cast<NodeId>(starts_.size() - 1); }
  /// A target equal to `node_count` is a new node.
  void add_arc(TransitionId transition, NodeId target);
  void close_node() { starts_.push_back(static_cast<std::uint32_t>(arcs_.size())); }

  /// About what planning on this graph takes, its flow network included.
  std::size_t bytes_to_plan() const { return 130 * arc_count() + 250 * node_count(); }

 private:
  IdVector<ArcId, Arc> arcs_;
  std::vector<std::uint32_t> starts_{0};
  IdVector<NodeId, std::uint32_t> depths_{0};
  IdVector<NodeId, ArcId> parents_{ArcId{}};
};

}  // namespace sogtest
