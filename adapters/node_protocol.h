#pragma once

#include <string>

#include "explore/nodes.h"

namespace sogtest::exploration {

/// The lines between sogtest and a node. See `schemas/node.schema.json`. Readers throw InputError.
class NodeProtocol {
 public:
  /// The cluster and the values must outlive this.
  NodeProtocol(const Cluster& cluster, Values& values) : cluster_(&cluster), values_(&values) {}

  std::string request(const Step& step) const;
  std::string question(LocalState state, const Step& delivery) const;

  struct Hello {
    bool resets = false;
    bool classifies = false;
  };
  static Hello read_hello(const std::string& line);
  /// Adds a line to the reaction, and returns whether it was the last.
  bool read_reaction(const std::string& line, Reaction& reaction) const;
  Claim read_claim(const std::string& line) const;

 private:
  const Cluster* cluster_;
  Values* values_;
};

}  // namespace sogtest::exploration
