#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "graph/graph.h"
#include "model/automaton.h"
#include "support/budget.h"

namespace sogtest {

/// The explicit state space of a model, or the part of it that is nearest to the initial state.
struct Unfolding {
  Graph graph;
  /// Nodes that enable no transition, not even an avoided one.
  std::vector<NodeId> deadlocks;
  /// A state in the model's terms: its marking, or its name and variables. It borrows the model.
  std::function<std::string(NodeId)> name;
};

/// Stops after `max_states` states, at the memory limit, or before a number overflows. `avoided`
/// is sorted. Throws TimeLimitReached.
Unfolding unfold(const Model& model, Budget& budget,
                 std::size_t max_states = std::numeric_limits<std::size_t>::max(),
                 const std::vector<TransitionId>& avoided = {});

/// The automaton with its edges led to one of each group of shared states that behave alike, if it
/// has such a group. Unfolded, each of them would repeat the edges of all.
std::optional<Automaton> with_shared_states_merged(const Model& model);

/// The cause to report for a graph that is not whole.
std::string why_cut(const Graph& graph);

/// The drawn state that the automaton is in at a node of its unfolding.
StateId state_at(const Automaton& automaton, const Graph& graph, NodeId node);

/// The graph with a node for each arc, so that each of its own arcs is a pair of steps.
/// Throws MemoryLimitReached.
Graph line_graph(const Graph& graph, Budget& budget);

/// A plain automaton with the behaviour and labels of the model, whose unfolding must be whole.
AutomatonDrawing transition_system(const Model& model, const Unfolding& unfolding);

}  // namespace sogtest
