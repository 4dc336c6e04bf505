#pragma once

#include <span>
#include <string>

#include "explore/step.h"

namespace sogtest::exploration {

/// Puts steps and reactions into words. The cluster and the values must outlive it.
class Narrator {
 public:
  Narrator(const Cluster& cluster, const Values& values) : cluster_(&cluster), values_(&values) {}

  /// The JSON, cut if it is long.
  std::string operator()(ValueId value) const;
  std::string operator()(LocalState state) const;
  /// Such as `n1 gets "ping" from n2`.
  std::string operator()(const Step& step) const;
  /// Such as `sends "pong" to n2; state 1`.
  std::string operator()(const Reaction& reaction) const;

  /// What the node of the last turn has been through since it booted, a line for each step.
  std::string history(std::span<const Turn> turns) const;

 private:
  const Cluster* cluster_;
  const Values* values_;
};

}  // namespace sogtest::exploration
