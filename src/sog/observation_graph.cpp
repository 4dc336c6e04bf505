#include "sog/observation_graph.h"

#include <deque>

#include <fmt/core.h>

namespace sogtest {

ObservationGraph::ObservationGraph(const SymbolicNet& net, std::span<const TransitionId> hidden)
    : net_(net),
      hidden_(hidden),
      from_initial_(net.encoding().net(), net.encoding().net().initial()),
      backtracker_(net.encoding(), hidden, net.buddy.budget()) {
  add_aggregate(net.initial, std::nullopt);
}

void ObservationGraph::add_aggregate(Bdd markings, std::optional<ObservableEdge> entry) {
  auto diagram = std::make_unique<Diagram>(net_.buddy, net_.encoding(), markings, from_initial_);
  const Node node = markings.node();
  known_[node] = aggregates_.add({std::move(markings), std::move(diagram), entry});
}

Bdd ObservationGraph::successor(const ObservableEdge& edge) {
  return net_.saturation.successor(markings(edge.source), edge.transition, net_.allowance);
}

void ObservationGraph::grow(std::span<const TransitionId> observable, Persistence persistence) {
  TransitionSet uncovered(net_.encoding().net().transition_count(), observable);
  std::deque<std::size_t> unfollowed;  // Edges that covered something go first, newest first.
  const auto list_edges = [&](AggregateId source) {
    for (const TransitionId t : observable) {
      const bool is_wanted = uncovered.contains(t) || persistence == Persistence::exhaustive;
      if (!is_wanted || !enables(source, t)) continue;
      if (uncovered.erase(t)) {
        covering_edges_.push_back(edges_.size());
        unfollowed.push_front(edges_.size());
      } else {
        unfollowed.push_back(edges_.size());
      }
      net_.buddy.claim(3 * sizeof(ObservableEdge));
      edges_.push_back({source, t, std::nullopt});
    }
  };
  list_edges(AggregateId::initial);
  while (!uncovered.empty() && !unfollowed.empty()) {
    net_.buddy.budget().set_stage(
        fmt::format("observation graph: {} aggregates, {} observable transitions to go",
                    aggregates_.size(), uncovered.size()));
    ObservableEdge& edge = edges_[unfollowed.front()];
    unfollowed.pop_front();
    Bdd reached = successor(edge);
    if (reached.node() == empty_node) continue;  // Every successor overflowed.
    const auto known = known_.find(reached.node());
    edge.target =
        known != known_.end() ? known->second : static_cast<AggregateId>(aggregates_.size());
    if (known != known_.end()) continue;
    add_aggregate(std::move(reached), edge);
    list_edges(*edge.target);
  }
}

void ObservationGraph::link_known_aggregates() {
  for (ObservableEdge& edge : edges_) {
    const auto known = known_.find(successor(edge).node());
    if (known != known_.end()) edge.target = known->second;
  }
}

std::vector<ObservableEdge> ObservationGraph::path_ends() const {
  IdSet<AggregateId> passed(aggregates_.size());
  for (const std::size_t edge : covering_edges_) {
    AggregateId aggregate = edges_[edge].source;
    while (aggregate != AggregateId::initial && passed.insert(aggregate))
      aggregate = aggregates_[aggregate].entry->source;
  }
  std::vector<ObservableEdge> ends;
  for (const std::size_t index : covering_edges_) {
    const ObservableEdge& edge = edges_[index];
    const bool is_on_longer_path = edge.target && passed.contains(*edge.target) &&
                                   aggregates_[*edge.target].entry->source == edge.source &&
                                   aggregates_[*edge.target].entry->transition == edge.transition;
    if (!is_on_longer_path) ends.push_back(edge);
  }
  return ends;
}

Path ObservationGraph::observable_path(const ObservableEdge& last) const {
  Path path;
  for (std::optional edge = last; edge; edge = aggregates_[edge->source].entry)
    path.push_back(edge->transition);
  std::ranges::reverse(path);
  return path;
}

Path ObservationGraph::abstract_path(const ObservableEdge& last) {
  const auto guards = net_.encoding().effects(last.transition).value();
  return backtrack(last.source, aggregates_[last.source].diagram->nearest(guards).value(),
                   {last.transition});
}

Path ObservationGraph::abstract_path(const Bdd& goal) {
  Marking marking = Diagram(net_.buddy, net_.encoding(), goal, from_initial_).nearest({}).value();
  return backtrack(AggregateId::initial, std::move(marking), {});
}

Path ObservationGraph::backtrack(AggregateId aggregate, Marking marking, Path reversed) {
  if (net_.allowance.is_spent()) throw Paused();
  for (; aggregate != AggregateId::initial; aggregate = aggregates_[aggregate].entry->source) {
    const ObservableEdge& entry = *aggregates_[aggregate].entry;
    if (!walk_back_over(entry, marking, reversed)) {
      derivation().undo_successor(markings(entry.source), entry.transition, marking, reversed);
    }
  }
  const Marking& initial = net_.encoding().net().initial();
  const auto is_initial = [&](const Marking& candidate) { return candidate == initial; };
  if (!backtracker_.walk(*aggregates_[aggregate].diagram, from_initial_, is_initial, marking,
                         reversed)) {
    derivation().undo_closure(net_.encoding().encode(net_.buddy, initial), marking, reversed);
  }
  std::ranges::reverse(reversed);
  return reversed;
}

/// Tries to take a marking of the edge's target back to one of its source.
bool ObservationGraph::walk_back_over(const ObservableEdge& edge, Marking& marking,
                                      Path& reversed) {
  const Net& net = net_.encoding().net();
  Diagram& source = *aggregates_[edge.source].diagram;
  const auto effects = net_.encoding().effects(edge.transition).value();
  Diagram::Trace trace;
  std::optional<Snapshot> undone;
  const auto is_entry = [&](const Marking& candidate) {
    source.trace(candidate, trace);
    source.predecessors(candidate, trace, effects, [&](const Snapshot& changes) {
      if (!undone) undone = changes;
    });
    return undone.has_value();
  };
  Marking some_entry = source.nearest(effects).value();
  net.fire(some_entry, edge.transition);
  net_.buddy.budget().spend_on(4 * net.size());
  if (!backtracker_.walk(*aggregates_[*edge.target].diagram, Distance(net, std::move(some_entry)),
                         is_entry, marking, reversed))
    return false;
  for (const Change& change : *undone) marking[PlaceId{change.slot}] = change.value;
  reversed.push_back(edge.transition);
  return true;
}

Derivation& ObservationGraph::derivation() {
  if (!derivation_) derivation_.emplace(net_.buddy, net_.saturation, hidden_);
  return *derivation_;
}

}  // namespace sogtest
