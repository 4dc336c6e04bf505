#pragma once

#include <cstdint>
#include <vector>

#include "explore/symmetry.h"

namespace sogtest::exploration {

/// What the nodes may do in any run from some state: who sends to whom, and who has events.
class Future {
 public:
  static Future nothing(std::size_t nodes) { return {nodes, 0}; }
  static Future anything(std::size_t nodes) { return {nodes, UINT64_MAX}; }

  NodeSet senders_to(NodeId node) const { return rows_[index_of(node)]; }
  NodeSet observed() const { return rows_.back(); }

  void add(NodeId node, const Reaction& reaction);
  void add(const Future& other);

  /// The future of the renamed state, and of the state that is renamed to this one's.
  Future after(const Renaming& renaming) const;
  Future before(const Renaming& renaming) const;

  std::size_t bytes() const { return rows_.size() * sizeof(std::uint64_t); }
  bool operator<(const Future& other) const { return rows_ < other.rows_; }

 private:
  Future(std::size_t nodes, std::uint64_t bits) : rows_(nodes + 1, bits) {}

  std::size_t nodes() const { return rows_.size() - 1; }
  Future permuted(const std::vector<std::size_t>& images) const;

  std::vector<std::uint64_t> rows_;  ///< The senders to each node, then the nodes with events.
};

}  // namespace sogtest::exploration
