#include "sog/sog.h"

#include "symbolic/count.h"
#include "symbolic/deadlocks.h"

namespace sogtest {
namespace {

using IfUnbounded = SymbolicSolver::IfUnbounded;

std::vector<TransitionId> all_but(const Net& net, std::span<const TransitionId> observable) {
  const TransitionSet excluded(net.transition_count(), observable);
  std::vector<TransitionId> hidden = net.transitions();
  std::erase_if(hidden, [&](TransitionId t) { return excluded.contains(t); });
  return hidden;
}

}  // namespace

void cover_by_observable_paths(const Net& net, const Units& units,
                               std::span<const TransitionId> observable, const PathSink& sink,
                               Work work, Budget& budget) {
  SymbolicSolver solver(net, units, all_but(net, observable), IfUnbounded::sample, budget);
  const auto job = [&](const SymbolicNet& symbolic) {
    ObservationGraph graph(symbolic, solver.hidden());
    graph.grow(observable, ObservationGraph::Persistence::while_productive);
    budget.set_stage("backtracking to abstract paths");
    for (const ObservableEdge& end : graph.path_ends()) {
      if (std::ranges::any_of(graph.observable_path(end), sink.is_wanted))
        sink.add(graph.abstract_path(end));
    }
    return !symbolic.is_truncated() || std::ranges::none_of(observable, sink.is_wanted);
  };
  solver.run(job, work);
}

StateSpace::StateSpace(Net net, const Units& units, std::vector<TransitionId> allowed,
                       Budget& budget)
    : net_(std::move(net)), solver_(net_, units, std::move(allowed), IfUnbounded::sample, budget) {}

StateSpace::Outcome StateSpace::cover(const PathSink& sink, Work work) {
  const auto job = [&](const SymbolicNet& symbolic) {
    ObservationGraph graph(symbolic, solver_.hidden());
    symbolic.buddy.budget().set_stage("backtracking to abstract paths");
    for (const TransitionId t : solver_.hidden()) {
      if (sink.is_wanted(t) && graph.enables(AggregateId::initial, t)) {
        sink.add(graph.abstract_path({AggregateId::initial, t, std::nullopt}));
      }
    }
    return !symbolic.is_truncated() || std::ranges::none_of(solver_.hidden(), sink.is_wanted);
  };
  return solver_.run(job, work);
}

StateSpace::Outcome StateSpace::find_deadlock(std::optional<Path>& path) {
  return solver_.run([&](const SymbolicNet& symbolic) {
    const Bdd deadlocks = deadlocks_in(symbolic.buddy, symbolic.encoding(), symbolic.initial);
    if (deadlocks.node() != empty_node)
      path = ObservationGraph(symbolic, solver_.hidden()).abstract_path(deadlocks);
    return path || !symbolic.is_truncated();
  });
}

StateCount count_states(const Net& net, const Units& units, Budget& budget) {
  std::string decimal;
  SymbolicSolver solver(net, units, net.transitions(), IfUnbounded::stop, budget);
  solver.run([&](const SymbolicNet& symbolic) {
    if (symbolic.is_truncated()) return false;
    decimal = count_markings(symbolic.buddy, symbolic.initial);
    return true;
  });
  return {decimal, solver.pump()};
}

GraphSummary summarise_graph(const Net& net, const Units& units,
                             std::span<const TransitionId> observable, bool link_all_edges,
                             Budget& budget) {
  GraphSummary summary;
  SymbolicSolver solver(net, units, all_but(net, observable), IfUnbounded::stop, budget);
  solver.run([&](const SymbolicNet& symbolic) {
    if (symbolic.is_truncated()) return false;
    ObservationGraph graph(symbolic, solver.hidden());
    graph.grow(observable, ObservationGraph::Persistence::exhaustive);
    if (link_all_edges) graph.link_known_aggregates();
    if (symbolic.is_truncated()) return false;
    for (const AggregateId aggregate : IdRange<AggregateId>(graph.aggregate_count())) {
      summary.marking_counts.push_back(count_markings(symbolic.buddy, graph.markings(aggregate)));
    }
    summary.edges = graph.edges();
    for (const ObservableEdge& end : graph.path_ends())
      summary.observable_paths.push_back(graph.observable_path(end));
    return true;
  });
  summary.pump = solver.pump();
  return summary;
}

}  // namespace sogtest
