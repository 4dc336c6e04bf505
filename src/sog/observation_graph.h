#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sog/backtracking.h"
#include "symbolic/derivation.h"
#include "symbolic/solver.h"

namespace sogtest {

enum class AggregateId : std::uint32_t { initial = 0 };

/// An observable transition that some marking of an aggregate enables.
struct ObservableEdge {
  AggregateId source;
  TransitionId transition;
  std::optional<AggregateId> target;  ///< Unknown until the edge is followed.
};

/// The symbolic observation graph, built on the fly. An aggregate is a set of markings that is
/// closed under the unobservable transitions; observable ones lead from aggregate to aggregate.
class ObservationGraph {
 public:
  enum class Persistence : std::uint8_t {
    /// Follows only edges that covered something new: at most one aggregate for each transition.
    while_productive,
    /// Follows every edge if need be, which may take exponentially many aggregates.
    exhaustive,
  };

  ObservationGraph(const SymbolicNet& net, std::span<const TransitionId> hidden);

  /// Adds aggregates until every one of `observable` labels an edge.
  void grow(std::span<const TransitionId> observable, Persistence persistence);
  /// Fills in the target of each edge that leads to an aggregate that is already there.
  void link_known_aggregates();

  std::size_t aggregate_count() const { return aggregates_.size(); }
  const Bdd& markings(AggregateId aggregate) const { return aggregates_[aggregate].markings; }
  const std::vector<ObservableEdge>& edges() const { return edges_; }

  /// The edges that end an observable path: first to cover their transition, and on no longer path.
  std::vector<ObservableEdge> path_ends() const;
  Path observable_path(const ObservableEdge& last) const;

  /// The observable path to an edge, with the unobservable steps filled in.
  Path abstract_path(const ObservableEdge& last);
  /// A path to the nearest marking of a set that lies within the initial aggregate.
  Path abstract_path(const Bdd& goal);
  bool enables(AggregateId aggregate, TransitionId transition) {
    return aggregates_[aggregate].diagram->enables(transition);
  }

 private:
  struct Aggregate {
    Bdd markings;
    std::unique_ptr<Diagram> diagram;
    std::optional<ObservableEdge> entry;  ///< The edge that found it.
    std::optional<Distance> to_entry;     ///< Measured when a path first goes back through it.
  };

  void add_aggregate(Bdd markings, std::optional<ObservableEdge> entry);
  Bdd successor(const ObservableEdge& edge);
  Snapshot nearest_enabling(const ObservableEdge& edge);
  Path backtrack(AggregateId aggregate, const Snapshot& from, Path reversed);
  bool walk_back_over(const ObservableEdge& edge, Path& reversed);
  const Distance& distance_to_entry(const ObservableEdge& edge);
  Derivation& derivation();

  SymbolicNet net_;
  std::span<const TransitionId> hidden_;
  MarkingJournal marking_;  ///< Where backtracking has got to.
  Distance from_initial_;
  Backtracker backtracker_;
  std::optional<Derivation> derivation_;  ///< For where the backtracker loses its way.
  IdVector<AggregateId, Aggregate> aggregates_;
  std::unordered_map<Node, AggregateId> known_;
  std::vector<ObservableEdge> edges_;
  std::vector<std::size_t> covering_edges_;
};

}  // namespace sogtest
