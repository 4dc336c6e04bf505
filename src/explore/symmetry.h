#pragma once

#include <string>
#include <vector>

#include "explore/global_state.h"

namespace sogtest::exploration {

/// One way to permute the symmetric nodes. Their names are renamed wherever they stand as words in
/// a value.
class Renaming {
 public:
  /// The cluster and the values must outlive this.
  Renaming(const Cluster& cluster, Values& values, PerNode<NodeId> images)
      : cluster_(&cluster), values_(&values), images_(std::move(images)) {}

  NodeId operator()(NodeId node) const { return images_[node]; }
  ValueId operator()(ValueId value);
  Step operator()(Step step);
  Reaction operator()(Reaction reaction);
  GlobalState operator()(const GlobalState& state);

  std::size_t bytes() const { return known_.size() * sizeof(ValueId); }

 private:
  const Cluster* cluster_;
  Values* values_;
  PerNode<NodeId> images_;
  IdVector<ValueId, ValueId> known_;  ///< Null where the image has not been asked for.
};

/// The declared symmetry of a cluster.
class Symmetry {
 public:
  Symmetry(const Cluster& cluster, Values& values);

  /// All but the identity.
  std::vector<Renaming>& renamings() { return renamings_; }

  struct Canonical {
    std::string key;
    const Renaming* renaming = nullptr;  ///< Turns the state into the one with that key, if needed.
  };
  /// The same key for all states that are renamings of each other.
  Canonical canonical(const GlobalState& state);
  /// A short name for the state's outcome and its renamings, which is the same in every process.
  std::string digest(const GlobalState& state);

  std::size_t bytes() const;

 private:
  const Cluster* cluster_;
  const Values* values_;
  std::vector<Renaming> renamings_;
};

}  // namespace sogtest::exploration
