#include "graph/postman.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include <boost/pending/disjoint_sets.hpp>

#include "graph/flow.h"
#include "graph/memory.h"

namespace sogtest {
namespace {

/// All but loops and all but the first of parallel arcs.
std::vector<ArcId> arcs_that_can_balance(const Graph& graph) {
  std::vector<ArcId> arcs;
  IdSet<NodeId> reached(graph.node_count());
  for (const NodeId node : graph.nodes()) {
    reached.clear();
    reached.insert(node);
    for (const ArcId arc : graph.leaving(node)) {
      if (reached.insert(graph[arc].target)) arcs.push_back(arc);
    }
  }
  return arcs;
}

/// For each node, a node that stands for all those that the counts tie it to.
IdVector<NodeId, NodeId> pieces_of(const Graph& graph, const Circulation& counts) {
  boost::disjoint_sets_with_storage<> sets(graph.node_count());
  for (const ArcId arc : graph.arcs()) {
    if (counts.takes[arc] > 0)
      sets.union_set(index_of(graph[arc].source), index_of(graph[arc].target));
  }
  for (const NodeId node : counts.ends.ids()) {
    if (counts.ends[node] > 0) sets.union_set(index_of(node), index_of(root));
  }
  IdVector<NodeId, NodeId> pieces;
  for (const NodeId node : graph.nodes())
    pieces.add(static_cast<NodeId>(sets.find_set(index_of(node))));
  return pieces;
}

/// Arcs that tie every loose piece of the counts to the root's, nearest first.
std::vector<ArcId> links_between_pieces(const Graph& graph, const Circulation& counts) {
  const IdVector<NodeId, NodeId> piece = pieces_of(graph, counts);
  IdSet<NodeId> loose(graph.node_count());
  for (const ArcId arc : graph.arcs()) {
    if (counts.takes[arc] > 0) loose.insert(piece[graph[arc].source]);
  }
  loose.erase(piece[root]);
  IdLists<NodeId, NodeId>::Entries entries;
  for (const NodeId node : graph.nodes()) entries.emplace_back(piece[node], node);
  const IdLists<NodeId, NodeId> members(graph.node_count(), entries);

  std::vector<ArcId> links;
  IdSet<NodeId> seen(graph.node_count());
  IdSet<NodeId> tied(graph.node_count());
  IdVector<NodeId, ArcId> came_by(graph.node_count());
  std::deque<NodeId> queue;
  const auto take_in = [&](NodeId of_piece) {
    for (const NodeId node : members[piece[of_piece]]) {
      seen.insert(node);
      tied.insert(node);
      queue.push_front(node);
    }
  };
  take_in(root);
  while (!loose.empty()) {
    const NodeId node = queue.front();
    queue.pop_front();
    for (const ArcId arc : graph.leaving(node)) {
      const NodeId next = graph[arc].target;
      if (!seen.insert(next)) continue;
      came_by[next] = arc;
      if (!loose.erase(piece[next])) {
        queue.push_back(next);
        continue;
      }
      for (NodeId at = next; tied.insert(at); at = graph[came_by[at]].source)
        links.push_back(came_by[at]);
      take_in(next);
    }
  }
  return links;
}

/// Hierholzer's algorithm, on counts that hang together.
std::vector<Route> walk(const Graph& graph, Circulation counts) {
  constexpr ArcId reset{UINT32_MAX};
  IdVector<NodeId, IdRange<ArcId>::Iterator> next;
  for (const NodeId node : graph.nodes()) next.add(graph.leaving(node).begin());
  Route open;
  Route circuit;
  for (;;) {
    const NodeId node = open.empty() || open.back() == reset ? root : graph[open.back()].target;
    const auto end = graph.leaving(node).end();
    while (next[node] != end && counts.takes[*next[node]] == 0) ++next[node];
    if (next[node] != end) {
      --counts.takes[*next[node]];
      open.push_back(*next[node]);
    } else if (counts.ends[node] > 0) {
      --counts.ends[node];
      open.push_back(reset);
    } else if (open.empty()) {
      break;
    } else {
      circuit.push_back(open.back());
      open.pop_back();
    }
  }
  // The circuit came out backwards, and it need not begin just after a reset.
  std::rotate(circuit.begin(), std::ranges::find(circuit, reset), circuit.end());
  std::vector<Route> routes;
  for (const ArcId arc : circuit) {
    if (arc == reset) {
      routes.emplace_back();
    } else {
      routes.back().push_back(arc);
    }
  }
  for (Route& route : routes) std::ranges::reverse(route);
  return routes;
}

}  // namespace

Circulation cheapest_circulation(const Graph& graph, const std::vector<ArcId>& required,
                                 std::int64_t reset_cost, Budget& budget) {
  using Node = FlowNetwork::Node;
  Circulation counts{.takes = IdVector<ArcId, std::int64_t>(graph.arc_count()),
                     .ends = IdVector<NodeId, std::int64_t>(graph.node_count())};
  // Resets pass through one added node. What is required is taken out of the network, and leaves a
  // surplus where it ends.
  const auto between_tests = static_cast<Node>(graph.node_count());
  FlowNetwork network{.supplies = std::vector<int>(graph.node_count() + 1)};
  network.supplies.front() = 1;
  network.supplies.back() = -1;
  for (const ArcId arc : required) {
    if (std::exchange(counts.takes[arc], 1) == 1) continue;
    --network.supplies[index_of(graph[arc].source)];
    ++network.supplies[index_of(graph[arc].target)];
  }
  // Costs are doubled, so that of two equally cheap suites the one with fewer tests wins.
  const std::vector<ArcId> steps = arcs_that_can_balance(graph);
  for (const ArcId arc : steps) {
    network.arcs.push_back(
        {static_cast<Node>(graph[arc].source), static_cast<Node>(graph[arc].target), 2});
  }
  // A test that went on from a surplus, only to end elsewhere, would waste those steps.
  for (Node node = 0; node < between_tests; ++node) {
    if (network.supplies[node] > 0) network.arcs.push_back({node, between_tests, 0});
  }
  network.arcs.push_back({between_tests, 0, static_cast<int>(2 * reset_cost + 1)});

  const std::vector<int> flows = cheapest_flow(network, budget);
  for (std::size_t i = 0; i < steps.size(); ++i) counts.takes[steps[i]] += flows[i];
  for (std::size_t i = steps.size(); i + 1 < flows.size(); ++i)
    counts.ends[static_cast<NodeId>(network.arcs[i].source)] = flows[i];
  counts.cost =
      std::reduce(counts.takes.begin(), counts.takes.end()) + reset_cost * (flows.back() + 1);
  return counts;
}

std::vector<Route> postman_tour(const Graph& graph, std::vector<ArcId> required,
                                Circulation cheapest, std::int64_t reset_cost, Budget& budget) {
  // A new flow may drop arcs that tied the old one together. In the end the required arcs alone are
  // tied, which no flow can undo.
  constexpr int hopeful_rounds = 3;
  for (int round = 0;; ++round) {
    std::vector<ArcId> links = links_between_pieces(graph, cheapest);
    if (links.empty()) break;
    if (round == hopeful_rounds) {
      Circulation fixed{.takes = IdVector<ArcId, std::int64_t>(graph.arc_count())};
      for (const ArcId arc : required) fixed.takes[arc] = 1;
      links = links_between_pieces(graph, fixed);
    }
    required.insert(required.end(), links.begin(), links.end());
    cheapest = cheapest_circulation(graph, required, reset_cost, budget);
  }
  check_suite_size(
      static_cast<std::size_t>(std::reduce(cheapest.takes.begin(), cheapest.takes.end())), budget);
  return walk(graph, std::move(cheapest));
}

}  // namespace sogtest
