#include "graph/flow.h"

#include <future>
#include <stdexcept>
#include <thread>

#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

namespace sogtest {
namespace {

std::vector<int> solve(const FlowNetwork& network) {
  using Digraph = lemon::StaticDigraph;
  using Simplex = lemon::NetworkSimplex<Digraph, int>;
  Digraph graph;
  graph.build(static_cast<int>(network.supplies.size()), network.arcs.begin(), network.arcs.end());
  Digraph::NodeMap<int> supplies(graph);
  Digraph::ArcMap<int> costs(graph);
  for (int node = 0; node < graph.nodeNum(); ++node)
    supplies[Digraph::node(node)] = network.supplies[node];
  for (int arc = 0; arc < graph.arcNum(); ++arc) costs[Digraph::arc(arc)] = network.costs[arc];

  Simplex simplex(graph);
  if (simplex.supplyMap(supplies).costMap(costs).run() != Simplex::OPTIMAL) {
    throw std::logic_error("a flow problem has no solution");
  }
  std::vector<int> flows(network.arcs.size());
  for (int arc = 0; arc < graph.arcNum(); ++arc) flows[arc] = simplex.flow(Digraph::arc(arc));
  return flows;
}

}  // namespace

std::vector<int> cheapest_flow(const FlowNetwork& network, Budget& budget) {
  budget.spend_on(40 * network.arcs.size());
  constexpr std::size_t quickly_solved = 20'000;
  if (network.arcs.size() < quickly_solved) return solve(network);

  // LEMON cannot be interrupted, so it gets a thread and a copy that can be left behind. Waiting
  // is charged to a copy of the budget, as the work counted must not depend on the clock.
  std::packaged_task task([network] { return solve(network); });
  auto flows = task.get_future();
  std::thread(std::move(task)).detach();
  Budget waiting = budget;
  while (flows.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
    waiting.spend(10'000'000);
  return flows.get();
}

}  // namespace sogtest
