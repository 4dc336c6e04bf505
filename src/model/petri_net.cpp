#include "model/petri_net.h"

#include "model/firing_rule.h"
#include "model/net_execution.h"

namespace sogtest {
namespace {

Net compile(const NetDrawing& drawing) {
  Marking initial;
  for (const Place& place : drawing.places) initial.add(place.tokens);
  Net::Effects effects;
  for (const TransitionId t : drawing.transitions.ids()) {
    for (const Effect& effect : effects_of(drawing.transitions[t].arcs, drawing.places))
      effects.emplace_back(t, effect);
  }
  return {std::move(initial), drawing.transitions.size(), effects};
}

}  // namespace

PetriNet::PetriNet(NetDrawing drawing) : drawing_(std::move(drawing)), net_(compile(drawing_)) {
  for (const Transition& t : drawing_.transitions) label_of_.add(labels_.intern(t.label));
}

std::unique_ptr<Execution> PetriNet::start() const {
  return std::make_unique<NetExecution>(net_);
}

}  // namespace sogtest
