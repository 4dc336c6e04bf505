#pragma once

#include <optional>
#include <span>
#include <vector>

#include "explore/global_state.h"
#include "explore/narration.h"
#include "explore/nodes.h"
#include "support/budget.h"

namespace sogtest::exploration {

/// A turn in which a node did not do what was expected.
struct Deviation {
  std::size_t turn;
  Reaction actual;
};

/// Drives the nodes, and gives their reactions in a form that can be compared. Calls throw
/// NodeError and LimitReached.
class Driver {
 public:
  /// The arguments must outlive this.
  Driver(const Cluster& cluster, Values& values, Nodes& nodes, Budget& budget)
      : cluster_(&cluster), values_(&values), nodes_(&nodes), budget_(&budget) {}

  const Cluster& cluster() const { return *cluster_; }
  Values& values() const { return *values_; }
  Narrator narrator() const { return {*cluster_, *values_}; }

  /// Whether any node has had an event that the property observes.
  bool has_observed() const { return has_observed_; }

  /// Starts every node afresh.
  std::vector<Turn> start();
  Reaction take(const Step& step);
  Claim classify(LocalState state, const Step& delivery);

  /// Takes all the steps in one batch, and gives the first whose reaction is not the one in
  /// `turns`.
  std::optional<Deviation> compare(std::span<const Turn> turns);
  /// As `compare`, for turns that have been seen before, so that a deviation is an error.
  void repeat(std::span<const Turn> turns);
  /// The steps up to a deviation, and both reactions.
  std::string describe(std::span<const Turn> turns, const Deviation& deviation) const;

  /// Sorts away the part of the order of sending that no receiver can see.
  void normalize(std::vector<Send>& sends) const;

 private:
  Reaction collect(const Step& step);

  const Cluster* cluster_;
  Values* values_;
  Nodes* nodes_;
  Budget* budget_;
  bool has_observed_ = false;
};

/// The state at the end of the turns, which begin with the starts.
GlobalState state_after(const Cluster& cluster, std::span<const Turn> turns);

}  // namespace sogtest::exploration
