#pragma once

#include "model/automaton.h"
#include "model/petri_net.h"

namespace sogtest {

/// The automaton as a net: a place for each state, and one token. All ids stay the same, and so
/// does the behaviour if the automaton is plain.
NetDrawing state_machine_net(const Automaton& automaton);

}  // namespace sogtest
