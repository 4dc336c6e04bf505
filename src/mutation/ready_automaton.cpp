#include "mutation/ready_automaton.h"

#include <set>

#include "graph/unfold.h"

namespace sogtest::mutation {
namespace {

/// Its states are named by their variables. It has no final state, as it is no finite automaton.
AutomatonDrawing unfolded(const Model& model, const Unfolding& unfolding,
                          PerTransition<TransitionId>& origins) {
  const Graph& graph = unfolding.graph;
  AutomatonDrawing drawing{.labels = model.labels()};
  for (const NodeId node : graph.nodes()) drawing.states.add({unfolding.name(node)});
  for (const NodeId node : graph.nodes()) {
    std::set<std::pair<LabelId, StateId>> seen;
    for (const ArcId arc : graph.leaving(node)) {
      const LabelId label = model.label(graph[arc].transition);
      const auto source = static_cast<StateId>(node);
      const auto target = static_cast<StateId>(graph[arc].target);
      if (!seen.emplace(label, target).second) continue;
      origins.add(graph[arc].transition);
      drawing.edges.add(
          {source, label, target,
           edge_id(drawing.states[source].id, drawing.labels[label], drawing.states[target].id)});
    }
  }
  return drawing;
}

/// With a state for the start edge to leave, and without the other edges that have no source.
AutomatonDrawing with_sources(const Automaton& automaton, PerTransition<TransitionId>& origins) {
  AutomatonDrawing drawing = automaton.drawing();
  if (const auto start = std::exchange(drawing.start_edge, std::nullopt))
    drawing.edges[*start].source = drawing.initial = drawing.states.add({"(start)"});
  PerTransition<Edge> edges = std::exchange(drawing.edges, {});
  for (const TransitionId t : edges.ids()) {
    if (edges[t].source == outside) continue;
    origins.add(t);
    drawing.edges.add(std::move(edges[t]));
  }
  return drawing;
}

}  // namespace

ReadyAutomaton ready_to_mutate(const std::shared_ptr<const Model>& model, Budget& budget) {
  constexpr std::size_t max_states = 100'000;
  ReadyAutomaton ready{std::dynamic_pointer_cast<const Automaton>(model)};
  if (ready.automaton->is_plain()) {
    for (const TransitionId t : model->transitions()) ready.origins.add(t);
    return ready;
  }
  const Unfolding unfolding = unfold(*model, budget, max_states);
  ready.automaton = std::make_shared<Automaton>(
      unfolding.graph.is_whole() ? unfolded(*model, unfolding, ready.origins)
                                 : with_sources(*ready.automaton, ready.origins));
  return ready;
}

}  // namespace sogtest::mutation
