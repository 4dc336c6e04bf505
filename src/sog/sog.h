#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sog/observation_graph.h"

namespace sogtest {

// All of these throw LimitReached.

/// Where abstract paths go, and who knows which are still wanted.
struct PathSink {
  std::function<bool(TransitionId)> is_wanted;
  std::function<void(Path)> add;
};

/// The SOG method: finds observable paths for as long as they cover something new, and turns them
/// into abstract paths. It proves nothing about the transitions that it misses.
void cover_by_observable_paths(const Net& net, const Units& units,
                               std::span<const TransitionId> observable, const PathSink& sink,
                               Work work, Budget& budget);

/// The graph with nothing observable, whose one aggregate is the whole state space.
class StateSpace {
 public:
  using Outcome = SymbolicSolver::Outcome;

  /// Only the `allowed` transitions fire. The units must outlive this.
  StateSpace(Net net, const Units& units, std::vector<TransitionId> allowed, Budget& budget);

  /// Finds a path for each wanted transition that some marking enables. After `done`, those that
  /// are still wanted are dead; after `out_of_work`, another call goes on from there.
  Outcome cover(const PathSink& sink, Work work);
  /// Looks for a marking that enables no transition, allowed or not. After `done` without a path,
  /// there is none.
  Outcome find_deadlock(std::optional<Path>& path);

  const Net& net() const { return net_; }
  const std::optional<Pump>& pump() const { return solver_.pump(); }

 private:
  Net net_;
  SymbolicSolver solver_;
};

struct StateCount {
  std::string decimal;  ///< Empty if the net is unbounded.
  std::optional<Pump> pump;
};
StateCount count_states(const Net& net, const Units& units, Budget& budget);

/// The part of the graph that it takes to cover the observable transitions.
struct GraphSummary {
  std::vector<std::string> marking_counts;  ///< For each aggregate.
  std::vector<ObservableEdge> edges;
  std::vector<Path> observable_paths;
  std::optional<Pump> pump;  ///< If set, the net is unbounded and there is no graph.
};
GraphSummary summarise_graph(const Net& net, const Units& units,
                             std::span<const TransitionId> observable, bool link_all_edges,
                             Budget& budget);

}  // namespace sogtest
