#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sog/observation_graph.h"

namespace sogtest {

/// A net to explore, and how much work that may take. All functions here throw LimitReached.
struct SogTask {
  const Net& net;
  const Units& units;
  Work work = Allowance::unlimited;
};

/// Where abstract paths go, and who knows which are still wanted.
struct PathSink {
  std::function<bool(TransitionId)> is_wanted;
  std::function<void(Path)> add;
};

/// The SOG method: finds observable paths for as long as they cover something new, and turns them
/// into abstract paths. It proves nothing about the transitions that it misses.
void cover_by_observable_paths(const SogTask& task, std::span<const TransitionId> observable,
                               const PathSink& sink, Budget& budget);

/// Hides every transition, so that one aggregate is the whole state space, and finds a path for
/// each wanted transition that it enables. If the outcome is `done`, the other wanted ones are
/// dead.
SymbolicOutcome cover_in_state_space(const SogTask& task, const PathSink& sink, Budget& budget);

struct DeadlockSearch {
  SymbolicOutcome outcome;
  std::optional<Path> path;  ///< If there is none and the outcome is `done`, no deadlock exists.
};
/// Fires only the `allowed` transitions, but a deadlock enables no other either.
DeadlockSearch find_deadlock_in_state_space(const SogTask& task,
                                            std::span<const TransitionId> allowed, Budget& budget);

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
