#include "model/state_machine_net.h"

namespace sogtest {

NetDrawing state_machine_net(const Automaton& automaton) {
  const AutomatonDrawing& drawing = automaton.drawing();
  NetDrawing net;
  net.units.emplace_back();
  for (const StateId s : drawing.states.ids()) {
    net.units[0].push_back(net.places.add({drawing.states[s].id, s == drawing.initial ? 1 : 0}));
  }
  for (const Edge& edge : drawing.edges) {
    std::vector<Arc> arcs;
    if (edge.source != outside) arcs.push_back({ArcKind::take, static_cast<PlaceId>(edge.source)});
    arcs.push_back({ArcKind::give, static_cast<PlaceId>(edge.target)});
    net.transitions.add({edge.id, drawing.labels[edge.label], std::move(arcs)});
  }
  return net;
}

}  // namespace sogtest
