#pragma once

struct Agmemdisc_s;
struct Agraph_s;

namespace sogtest {

/// cgraph's memory discipline for a graph that is read once, and then dropped whole.
Agmemdisc_s* dot_memory();

/// Changes how a new root graph with that discipline finds its strings, nodes and edges. Its own
/// splay trees miss the cache at each level, for orders that no reader needs.
void speed_up_searches(Agraph_s* graph);

}  // namespace sogtest
