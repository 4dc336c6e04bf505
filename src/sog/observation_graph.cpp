#include "sog/observation_graph.h"

#include <deque>

#include <fmt/core.h>

namespace sogtest {

ObservationGraph::ObservationGraph(const SymbolicNet& net, std::span<const TransitionId> hidden)
    : net_(net),
      hidden_(hidden),
      marking_(net.encoding().net().initial()),
      from_initial_(net.encoding().net(), marking_),
      backtracker_(net.encoding(), hidden, marking_, net.buddy.budget()) {
  add_aggregate(net.initial, std::nullopt);
}

void ObservationGraph::add_aggregate(Bdd markings, std::optional<ObservableEdge> entry) {
  auto diagram = std::make_unique<Diagram>(net_.buddy, net_.encoding(), markings, from_initial_);
  const Node node = markings.node();
  known_[node] = aggregates_.add({std::move(markings), std::move(diagram), entry, std::nullopt});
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

Snapshot ObservationGraph::nearest_enabling(const ObservableEdge& edge) {
  const auto guards = net_.encoding().effects(edge.transition).value();
  return aggregates_[edge.source].diagram->nearest(guards).value();
}

Path ObservationGraph::abstract_path(const ObservableEdge& last) {
  return backtrack(last.source, nearest_enabling(last), {last.transition});
}

Path ObservationGraph::abstract_path(const Bdd& goal) {
  Diagram diagram(net_.buddy, net_.encoding(), goal, from_initial_);
  return backtrack(AggregateId::initial, diagram.nearest({}).value(), {});
}

Path ObservationGraph::backtrack(AggregateId aggregate, const Snapshot& from, Path reversed) {
  if (net_.allowance.is_spent()) throw Paused();
  marking_.restore(from);
  for (; aggregate != AggregateId::initial; aggregate = aggregates_[aggregate].entry->source) {
    const ObservableEdge& entry = *aggregates_[aggregate].entry;
    if (!walk_back_over(entry, reversed))
      derivation().undo_successor(markings(entry.source), entry.transition, marking_, reversed);
  }
  const auto is_initial = [&] { return marking_.touched().empty(); };
  if (!backtracker_.walk(*aggregates_[aggregate].diagram, from_initial_, is_initial, reversed)) {
    const Bdd initial = net_.encoding().encode(net_.buddy, net_.encoding().net().initial());
    derivation().undo_closure(initial, marking_, reversed);
  }
  std::ranges::reverse(reversed);
  return reversed;
}

/// Tries to take a marking of the edge's target back to one of its source.
bool ObservationGraph::walk_back_over(const ObservableEdge& edge, Path& reversed) {
  const auto effects = net_.encoding().effects(edge.transition).value();
  std::vector<Snapshot> undone;
  const auto is_entry = [&] {
    undone = aggregates_[edge.source].diagram->predecessors(marking_, effects);
    return !undone.empty();
  };
  if (!backtracker_.walk(*aggregates_[*edge.target].diagram, distance_to_entry(edge), is_entry,
                         reversed))
    return false;
  for (const Change& change : undone.front()) marking_.set(PlaceId{change.slot}, change.value);
  reversed.push_back(edge.transition);
  return true;
}

const Distance& ObservationGraph::distance_to_entry(const ObservableEdge& edge) {
  std::optional<Distance>& distance = aggregates_[*edge.target].to_entry;
  if (distance) return *distance;
  const Net& net = net_.encoding().net();
  net_.buddy.budget().spend_on(4 * net.size());
  MarkingJournal some_entry(net.initial());
  some_entry.restore(nearest_enabling(edge));
  some_entry.fire(net, edge.transition);
  return distance.emplace(net, some_entry);
}

Derivation& ObservationGraph::derivation() {
  if (!derivation_) derivation_.emplace(net_.buddy, net_.saturation, hidden_);
  return *derivation_;
}

}  // namespace sogtest
