#include "graph/unfold.h"

#include <set>

#include <fmt/format.h>

#include "model/automaton_execution.h"
#include "model/marking_store.h"
#include "model/net_execution.h"
#include "model/petri_net.h"

namespace sogtest {
namespace {

std::string describe(const PetriNet& net, const NetExecution& run) {
  std::vector<std::string> marked;
  for (const PlaceId p : net.net().places()) {
    const Tokens tokens = run.marking()[p];
    if (tokens > 0)
      marked.push_back(tokens == 1 ? net.id(p) : fmt::format("{}*{}", net.id(p), tokens));
  }
  return fmt::format("{{{}}}", fmt::join(marked, " "));
}

std::string describe(const Automaton& automaton, const AutomatonExecution& run) {
  std::string name = run.state() == outside ? "(start)" : automaton.state(run.state()).id;
  const Values values = run.values();
  for (std::size_t i = 0; i < values.size(); ++i) {
    name += fmt::format(" {}={}", automaton.drawing().variables[i], describe_value(values[i]));
  }
  return name;
}

template <class Kind, class Run>
Unfolding search(const Kind& model, Run run, Budget& budget, std::size_t max_states,
                 const std::vector<TransitionId>& avoided) {
  Unfolding result;
  Graph& graph = result.graph;
  const auto store = std::make_shared<MarkingStore>();
  store->insert(run.journal());
  std::vector<TransitionId> enabled;
  std::vector<std::pair<TransitionId, StateId>> steps;
  try {
    while (!graph.is_whole() && index_of(graph.next_to_expand()) < max_states &&
           graph.bytes_to_plan() + 3 * store->bytes() < budget.memory_limit()) {
      const auto state = static_cast<StateId>(graph.next_to_expand());
      run.restore((*store)[state]);
      const std::span<const TransitionId> listed = run.enabled();
      enabled.assign(listed.begin(), listed.end());
      std::ranges::sort(enabled);
      if (enabled.empty()) result.deadlocks.push_back(graph.next_to_expand());
      steps.clear();
      for (const TransitionId t : enabled) {
        if (std::ranges::binary_search(avoided, t)) continue;
        run.fire(t);
        steps.emplace_back(t, store->insert(run.journal()).first);
        run.restore((*store)[state]);
        budget.spend_on(10 + (*store)[state].size());
      }
      for (const auto& [t, target] : steps) graph.add_arc(t, static_cast<NodeId>(target));
      graph.close_node();
    }
  } catch (const std::overflow_error&) {
    // The node stays open, with no arcs, so the graph is not whole.
  }
  result.name = [&model, store, run = std::move(run)](NodeId node) mutable {
    run.restore((*store)[static_cast<StateId>(node)]);
    return describe(model, run);
  };
  return result;
}

}  // namespace

Unfolding unfold(const Model& model, Budget& budget, std::size_t max_states,
                 const std::vector<TransitionId>& avoided) {
  budget.set_stage("listing states");
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model)) {
    return search(*net, NetExecution(net->net()), budget, max_states, avoided);
  }
  const auto& automaton = dynamic_cast<const Automaton&>(model);
  return search(automaton, AutomatonExecution(automaton), budget, max_states, avoided);
}

std::optional<Automaton> with_shared_states_merged(const Model& model) {
  const auto* const automaton = dynamic_cast<const Automaton*>(&model);
  if (automaton == nullptr) return std::nullopt;
  // A jump runs the action of the state that it lands on, so a run must know where it is.
  IdSet<StateId> hubs(automaton->drawing().states.size());
  std::vector<StateId> unalike;
  for (const StateId s : automaton->drawing().states.ids()) {
    const State& state = automaton->state(s);
    const StateId hub = automaton->hub(s);
    if (hub != s) hubs.insert(hub);
    if (!state.details->action.code.empty() || state.is_final != automaton->state(hub).is_final)
      unalike.push_back(hub);
  }
  for (const StateId hub : unalike) hubs.erase(hub);
  if (hubs.empty()) return std::nullopt;

  AutomatonDrawing drawing = automaton->drawing();
  const auto merge = [&](StateId& s) {
    if (s != outside && hubs.contains(automaton->hub(s))) s = automaton->hub(s);
  };
  merge(drawing.initial);
  for (Edge& edge : drawing.edges) merge(edge.target);
  return Automaton(std::move(drawing));
}

std::string why_cut(const Graph& graph) {
  return fmt::format(
      "the model is unbounded, or too large for --memory-limit: the search stopped after {} states",
      graph.node_count());
}

StateId state_at(const Automaton& automaton, const Graph& graph, NodeId node) {
  if (node == root) return automaton.drawing().initial;
  return automaton.edge(graph[graph.parent(node)].transition).target;
}

Graph line_graph(const Graph& graph, Budget& budget) {
  Graph line;
  IdVector<NodeId, NodeId> ends_in{root};
  IdVector<ArcId, NodeId> node_of(graph.arc_count(), root);
  while (!line.is_whole()) {
    for (const ArcId arc : graph.leaving(ends_in[line.next_to_expand()])) {
      if (node_of[arc] == root) node_of[arc] = ends_in.add(graph[arc].target);
      line.add_arc(graph[arc].transition, node_of[arc]);
      budget.spend(2);
    }
    line.close_node();
    if (line.bytes_to_plan() > budget.memory_limit()) budget.exceed_memory();
  }
  return line;
}

AutomatonDrawing transition_system(const Model& model, const Unfolding& unfolding) {
  const Graph& graph = unfolding.graph;
  const auto* const automaton = dynamic_cast<const Automaton*>(&model);
  AutomatonDrawing drawing{.labels = model.labels()};
  for (const NodeId node : graph.nodes()) {
    const StateId drawn = automaton != nullptr ? state_at(*automaton, graph, node) : outside;
    drawing.states.add(
        {fmt::format("s{}", index_of(node)), drawn != outside && automaton->state(drawn).is_final});
  }
  for (const NodeId node : graph.nodes()) {
    std::set<std::pair<LabelId, NodeId>> seen;
    for (const ArcId arc : graph.leaving(node)) {
      const LabelId label = model.label(graph[arc].transition);
      if (!seen.emplace(label, graph[arc].target).second) continue;
      const auto source = static_cast<StateId>(node);
      const auto target = static_cast<StateId>(graph[arc].target);
      drawing.edges.add(
          {source, label, target,
           edge_id(drawing.states[source].id, drawing.labels[label], drawing.states[target].id)});
    }
  }
  return drawing;
}

}  // namespace sogtest
