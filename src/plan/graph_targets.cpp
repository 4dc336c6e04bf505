#include "plan/graph_targets.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

namespace sogtest {
namespace {

/// Collects targets by name, each with the things of kind `Id` that meet it.
template <class Id>
class NamedTargets {
 public:
  GoalId add(const std::string& name) {
    const auto [entry, is_new] = ids_.try_emplace(name, static_cast<GoalId>(names_.size()));
    if (is_new) names_.add(name);
    return entry->second;
  }
  void add(const std::string& name, Id met_by) { entries_.emplace_back(met_by, add(name)); }

  GraphTargets finish(std::size_t id_count, Id (*id_of)(const Graph&, ArcId)) && {
    const std::size_t count = names_.size();
    return {count, [names = std::move(names_)](GoalId goal) { return names[goal]; },
            [lists = IdLists<Id, GoalId>(id_count, entries_), id_of](const Graph& graph, ArcId arc,
                                                                     std::vector<GoalId>& met) {
              for (const GoalId goal : lists[id_of(graph, arc)]) met.push_back(goal);
            }};
  }

 private:
  std::unordered_map<std::string, GoalId> ids_;
  IdVector<GoalId, std::string> names_;
  typename IdLists<Id, GoalId>::Entries entries_;
};

TransitionId transition_of(const Graph& graph, ArcId arc) {
  return graph[arc].transition;
}

std::string input_name(const std::string& state, const std::string& input) {
  return fmt::format("{} ?{}", state, input);
}

GraphTargets transitions(const Automaton& automaton) {
  return {automaton.transition_count(),
          [&](GoalId goal) { return automaton.id(static_cast<TransitionId>(goal)); },
          [](const Graph& graph, ArcId arc, std::vector<GoalId>& met) {
            met.push_back(static_cast<GoalId>(graph[arc].transition));
          }};
}

/// Targets that are written on states and edges. An edge meets its own, those of the state that it
/// enters, and those of a shared state that it leaves, to which the run may have jumped.
template <class OfState, class OfEdge>
GraphTargets written_targets(const Automaton& automaton, OfState of_state, OfEdge of_edge) {
  const AutomatonDrawing& drawing = automaton.drawing();
  NamedTargets<TransitionId> targets;
  std::vector<GoalId> at_root;
  for (const StateId s : drawing.states.ids()) {
    for (const std::string& name : of_state(drawing.states[s])) {
      const GoalId goal = targets.add(name);
      if (s == drawing.initial) at_root.push_back(goal);
    }
  }
  for (const TransitionId t : automaton.transitions()) {
    const Edge& edge = automaton.edge(t);
    for (const std::string& name : of_edge(edge)) targets.add(name, t);
    for (const std::string& name : of_state(drawing.states[edge.target])) targets.add(name, t);
    if (edge.source == outside || drawing.states[edge.source].details->shared.empty()) continue;
    for (const std::string& name : of_state(drawing.states[edge.source])) targets.add(name, t);
  }
  GraphTargets result = std::move(targets).finish(automaton.transition_count(), transition_of);
  result.at_root = std::move(at_root);
  return result;
}

GraphTargets inputs(const Automaton& automaton, const Actions& actions) {
  NamedTargets<TransitionId> targets;
  for (const TransitionId t : automaton.transitions()) {
    const StateId hub = automaton.hub(automaton.edge(t).source);
    if (const auto& input = actions[automaton.label(t)].send) {
      targets.add(input_name(hub == outside ? "(start)" : automaton.state(hub).id, *input), t);
    }
  }
  return std::move(targets).finish(automaton.transition_count(), transition_of);
}

/// The pairs that start with one transition are numbered in a row.
GraphTargets pairs(const Automaton& automaton) {
  const auto followers = [&automaton](TransitionId t) {
    return automaton.leaving(automaton.edge(t).target);
  };
  std::vector<std::size_t> starts{0};
  for (const TransitionId t : automaton.transitions())
    starts.push_back(starts.back() + followers(t).size());
  const auto name = [&automaton, starts, followers](GoalId goal) {
    const auto first = static_cast<TransitionId>(std::ranges::upper_bound(starts, index_of(goal)) -
                                                 starts.begin() - 1);
    return fmt::format("{}, {}", automaton.id(first),
                       automaton.id(followers(first)[index_of(goal) - starts[index_of(first)]]));
  };
  const auto met_by = [starts, followers](const Graph& line, ArcId arc, std::vector<GoalId>& met) {
    if (line[arc].source == root) return;
    const TransitionId first = line[line.parent(line[arc].source)].transition;
    const std::span<const TransitionId> after = followers(first);
    met.push_back(static_cast<GoalId>(
        starts[index_of(first)] +
        (std::ranges::lower_bound(after, line[arc].transition) - after.begin())));
  };
  return {starts.back(), name, met_by, {}, true};
}

}  // namespace

GraphTargets automaton_targets(const Automaton& automaton, const Actions& actions,
                               Criterion criterion) {
  using Texts = std::span<const std::string>;
  if (criterion == Criterion::transitions) return transitions(automaton);
  if (criterion == Criterion::pairs) return pairs(automaton);
  if (criterion == Criterion::inputs) return inputs(automaton, actions);
  if (criterion == Criterion::states) {
    return written_targets(
        automaton, [](const State& state) { return Texts(&state.id, 1); },
        [](const Edge& /*edge*/) { return Texts(); });
  }
  const auto requirements = [](const auto& element) {
    return Texts(element.details->requirements);
  };
  return written_targets(automaton, requirements, requirements);
}

GraphTargets input_targets(const Model& model, const Actions& actions, const Unfolding& unfolding) {
  const Graph& graph = unfolding.graph;
  constexpr GoalId no_input{UINT32_MAX};
  IdVector<ArcId, GoalId> goal_of(graph.arc_count(), no_input);
  IdVector<GoalId, std::pair<NodeId, const std::string*>> goals;
  for (const NodeId node : graph.nodes()) {
    std::map<std::string_view, GoalId> by_input;
    for (const ArcId arc : graph.leaving(node)) {
      const auto& input = actions[model.label(graph[arc].transition)].send;
      if (!input) continue;
      if (!by_input.contains(*input)) by_input[*input] = goals.add({node, &*input});
      goal_of[arc] = by_input[*input];
    }
  }
  const std::size_t count = goals.size();
  return {
      count,
      [&unfolding, goals = std::move(goals)](GoalId goal) {
        return input_name(unfolding.name(goals[goal].first), *goals[goal].second);
      },
      [goal_of = std::move(goal_of)](const Graph& /*graph*/, ArcId arc, std::vector<GoalId>& met) {
        if (goal_of[arc] != no_input) met.push_back(goal_of[arc]);
      }};
}

}  // namespace sogtest
