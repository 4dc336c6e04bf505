// A stateful search with the reductions of SAMC (Leesatapornwongsa et al., OSDI 2014). It walks
// global states in memory, over a LocalGraph that runs a node only to learn a new reaction.
//
// Once no fault is possible, a state tries only a persistent set (Godefroid, 1996): the deliveries
// to a set of nodes that nothing outside can disturb. Who may still send to whom is not known
// beforehand, but it is once the first of those deliveries has been explored, as all that the nodes
// outside could do without it they can also do after it.

#include <algorithm>
#include <set>

#include "explore/audit.h"
#include "explore/future.h"
#include "explore/local_graph.h"
#include "explore/search.h"
#include "explore/splitter.h"

namespace sogtest::exploration {
namespace {

class SemanticSearch {
 public:
  explicit SemanticSearch(Search& search)
      : search_(search), cluster_(search.cluster), graph_(search), splitter_(search.options) {}

  void run() {
    GlobalState state(cluster_);
    route_ = graph_.starts();
    for (const LocalGraph::Edge* start : route_)
      state.apply(cluster_, start->turn.step, start->turn.reaction);
    try {
      visit(state, splitter_.root());
    } catch (const Search::Stop&) {
      graph_.verify(route_);
      throw;
    } catch (const NodeError& error) {
      // A false claim can lead a node to where it would never be.
      if (is_failure(error.problem())) graph_.verify(route_);
      throw;
    }
    audit(graph_, search_);
  }

 private:
  Future anything() const { return Future::anything(cluster_.nodes.size()); }

  LocalGraph::Vertex& vertex(const GlobalState& state, NodeId node) {
    return graph_.vertex(node, state.nodes[node].local);
  }

  const Reaction& take(GlobalState& state, const Step& step) {
    static const Reaction of_a_crash;
    search_.path.push_back(step);
    const Reaction* reaction = &of_a_crash;
    if (step.kind != Step::Kind::crash) {
      route_.push_back(step.is_delivery() ? &graph_.edge(vertex(state, step.node), step)
                                          : &graph_.reboot(step));
      reaction = &route_.back()->turn.reaction;
    }
    state.apply(cluster_, step, *reaction);
    return *reaction;
  }

  /// A message that is discarded for good commutes with everything, so it goes first.
  std::vector<Step> steps_after_discards(GlobalState& state) {
    for (;;) {
      std::vector<Step> steps = state.enabled(cluster_);
      const std::size_t length = search_.path.size();
      for (const Step& step : steps) {
        if (step.is_delivery() && graph_.discards(vertex(state, step.node), step))
          take(state, step);
      }
      if (search_.path.size() == length) return steps;
    }
  }

  Future visit(GlobalState& state, Splitter::Share share) {
    const std::vector<Step> steps = steps_after_discards(state);
    if (share.is_top()) return expand(state, steps, share);
    auto [key, renaming] = search_.symmetry.canonical(state);
    const auto [entry, is_new] = seen_.try_emplace(std::move(key), nullptr);
    const Future*& known = entry->second;
    if (known != nullptr) return renaming != nullptr ? known->before(*renaming) : *known;
    if (!is_new) {  // The path has run in a circle.
      search_.cut_short(state);
      return anything();
    }
    ++search_.semantic->states;
    search_.hold(entry->first.capacity() + bytes_per_entry);
    Future future = expand(state, steps, share);
    const auto [kept, is_new_future] =
        futures_.insert(renaming != nullptr ? future.after(*renaming) : future);
    if (is_new_future) search_.hold(future.bytes() + bytes_per_entry);
    known = &*kept;
    return future;
  }

  Future expand(const GlobalState& state, std::vector<Step> steps, Splitter::Share share) {
    if (state.is_quiet()) search_.reach_quiet(state);
    Future future = Future::nothing(cluster_.nodes.size());
    if (steps.empty()) return future;
    if (search_.cuts_at_depth(state)) return anything();
    search_.hold(3 * state.bytes());
    if (share.is_top() || steps.back().is_fault()) {
      std::erase_if(steps, [&](const Step& step) { return can_wait(state, step); });
      for (const Step& step : steps) {
        const Splitter::Share child = splitter_.next_child(share, steps.size());
        if (child.is_mine) follow(state, step, child, future);
      }
    } else {
      follow_persistent_set(state, steps, future);
    }
    search_.release(3 * state.bytes());
    return future;
  }

  /// Adds to the future, and returns whether the step is observed.
  bool follow(GlobalState state, const Step& step, Splitter::Share share, Future& future) {
    const std::size_t path_length = search_.path.size();
    const std::size_t route_length = route_.size();
    const Reaction& reaction = take(state, step);
    future.add(step.node, reaction);
    future.add(visit(state, share));
    search_.path.resize(path_length);
    route_.resize(route_length);
    return !reaction.events.empty();
  }

  void follow_persistent_set(const GlobalState& state, const std::vector<Step>& steps,
                             Future& future) {
    // A new message cannot overtake one that waits on its link.
    PerNode<NodeSet> blocked(cluster_.nodes.size());
    for (const Step& step : steps)
      blocked[step.node][index_of(step.from)] = cluster_.delivery == Delivery::fifo;

    NodeSet chosen;
    bool is_observed = false;
    for (NodeSet wanted = NodeSet().set(index_of(steps.front().node)); wanted != chosen;) {
      for (const Step& step : steps) {
        if ((wanted & ~chosen)[index_of(step.node)] && follow(state, step, {}, future))
          is_observed = true;
      }
      chosen = wanted;
      for (const NodeId node : cluster_.nodes.ids()) {
        if (chosen[index_of(node)]) wanted |= future.senders_to(node) & ~blocked[node];
      }
      if (is_observed) wanted |= future.observed();
    }
  }

  /// A last crash that no peer reacts to commutes with each delivery that it does not lose, so it
  /// is tried only where there is none.
  bool can_wait(const GlobalState& state, const Step& step) {
    if (step.kind != Step::Kind::crash || state.crashes_left > 1 || state.reboots_left > 0)
      return false;
    const auto is_elsewhere = [&](const Step& delivery) {
      return delivery.node != step.node && delivery.from != step.node;
    };
    if (std::ranges::none_of(state.pending, is_elsewhere)) return false;
    for (const NodeId peer : cluster_.nodes.ids()) {
      if (!cluster_.has_notices || peer == step.node || !state.nodes[peer].is_up) continue;
      const Step notice{Step::Kind::deliver, peer, step.node};
      if (!graph_.discards(vertex(state, peer), notice)) return false;
      graph_.edge(vertex(state, peer), notice);  // The audit checks the claims that have an edge.
    }
    return true;
  }

  Search& search_;
  const Cluster& cluster_;
  LocalGraph graph_;
  Splitter splitter_;
  LocalGraph::Route route_;  ///< The starts, and the path but for its crashes.
  /// By canonical key; null while the state is on the path.
  std::unordered_map<std::string, const Future*> seen_;
  std::set<Future> futures_;
};

}  // namespace

void search_semantically(Search& search) {
  search.semantic.emplace();
  SemanticSearch(search).run();
}

}  // namespace sogtest::exploration
