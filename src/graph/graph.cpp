#include "graph/graph.h"

#include <algorithm>

namespace sogtest {

Route Graph::shortest_route(NodeId node) const {
  Route route;
  for (; node != root; node = arcs_[parent(node)].source) route.push_back(parent(node));
  std::ranges::reverse(route);
  return route;
}

Path Graph::path_of(const Route& route) const {
  Path path;
  path.reserve(route.size());
  for (const ArcId arc : route) path.push_back(arcs_[arc].transition);
  return path;
}

void Graph::add_arc(TransitionId transition, NodeId target) {
  const ArcId arc = arcs_.add({next_to_expand(), transition, target});
  if (index_of(target) < node_count()) return;
  depths_.add(depths_[next_to_expand()] + 1);
  parents_.add(arc);
}

}  // namespace sogtest
