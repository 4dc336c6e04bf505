#include "sog/sog.h"

#include "symbolic/count.h"
#include "symbolic/deadlocks.h"

namespace sogtest {
namespace {

std::vector<TransitionId> all_but(const Net& net, std::span<const TransitionId> observable) {
  const TransitionSet excluded(net.transition_count(), observable);
  std::vector<TransitionId> hidden = net.transitions();
  std::erase_if(hidden, [&](TransitionId t) { return excluded.contains(t); });
  return hidden;
}

}  // namespace

void cover_by_observable_paths(const SogTask& task, std::span<const TransitionId> observable,
                               const PathSink& sink, Budget& budget) {
  const std::vector<TransitionId> hidden = all_but(task.net, observable);
  solve_symbolically({task.net, task.units, hidden, task.work}, budget,
                     [&](const SymbolicNet& net) {
                       ObservationGraph graph(net, hidden);
                       graph.grow(observable, ObservationGraph::Persistence::while_productive);
                       budget.set_stage("backtracking to abstract paths");
                       const auto is_wanted = [&](TransitionId t) { return sink.is_wanted(t); };
                       for (const ObservableEdge& end : graph.path_ends()) {
                         if (std::ranges::any_of(graph.observable_path(end), is_wanted))
                           sink.add(graph.abstract_path(end));
                       }
                       return !net.is_truncated() || std::ranges::none_of(observable, is_wanted);
                     });
}

SymbolicOutcome cover_in_state_space(const SogTask& task, const PathSink& sink, Budget& budget) {
  const std::vector<TransitionId>& all = task.net.transitions();
  return solve_symbolically(
      {task.net, task.units, all, task.work}, budget, [&](const SymbolicNet& net) {
        ObservationGraph graph(net, all);
        budget.set_stage("backtracking to abstract paths");
        for (const TransitionId t : all) {
          if (sink.is_wanted(t) && graph.enables(AggregateId::initial, t)) {
            sink.add(graph.abstract_path({AggregateId::initial, t, std::nullopt}));
          }
        }
        return !net.is_truncated() || std::ranges::none_of(all, sink.is_wanted);
      });
}

DeadlockSearch find_deadlock_in_state_space(const SogTask& task,
                                            std::span<const TransitionId> allowed, Budget& budget) {
  DeadlockSearch search{};
  search.outcome = solve_symbolically(
      {task.net, task.units, allowed, task.work}, budget, [&](const SymbolicNet& net) {
        const Bdd deadlocks = deadlocks_in(net.buddy, net.encoding(), net.initial);
        if (deadlocks.node() != empty_node)
          search.path = ObservationGraph(net, allowed).abstract_path(deadlocks);
        return search.path || !net.is_truncated();
      });
  return search;
}

StateCount count_states(const Net& net, const Units& units, Budget& budget) {
  StateCount count;
  const SymbolicRequest request{
      .net = net, .units = units, .hidden = net.transitions(), .samples_unbounded = false};
  count.pump = solve_symbolically(request, budget, [&](const SymbolicNet& symbolic) {
                 if (symbolic.is_truncated()) return false;
                 count.decimal = count_markings(symbolic.buddy, symbolic.initial);
                 return true;
               }).pump;
  return count;
}

GraphSummary summarise_graph(const Net& net, const Units& units,
                             std::span<const TransitionId> observable, bool link_all_edges,
                             Budget& budget) {
  const std::vector<TransitionId> hidden = all_but(net, observable);
  GraphSummary summary;
  const SymbolicRequest request{
      .net = net, .units = units, .hidden = hidden, .samples_unbounded = false};
  summary.pump =
      solve_symbolically(request, budget, [&](const SymbolicNet& symbolic) {
        if (symbolic.is_truncated()) return false;
        ObservationGraph graph(symbolic, hidden);
        graph.grow(observable, ObservationGraph::Persistence::exhaustive);
        if (link_all_edges) graph.link_known_aggregates();
        if (symbolic.is_truncated()) return false;
        for (const AggregateId aggregate : IdRange<AggregateId>(graph.aggregate_count())) {
          summary.marking_counts.push_back(
              count_markings(symbolic.buddy, graph.markings(aggregate)));
        }
        summary.edges = graph.edges();
        for (const ObservableEdge& end : graph.path_ends())
          summary.observable_paths.push_back(graph.observable_path(end));
        return true;
      }).pump;
  return summary;
}

}  // namespace sogtest
