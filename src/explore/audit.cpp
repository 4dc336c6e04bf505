#include "explore/audit.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <unordered_set>

#include <fmt/core.h>

#include "support/random.h"

namespace sogtest::exploration {
namespace {

using Edge = LocalGraph::Edge;
using Route = LocalGraph::Route;

template <class Predicate>
std::vector<Edge*> edges_where(LocalGraph& graph, Predicate predicate) {
  std::vector<Edge*> edges;
  for (Edge& edge : graph.edges()) {
    if (predicate(edge)) edges.push_back(&edge);
  }
  return edges;
}

/// The search delivers a discarded message at once, which is sound only if it would be without
/// effect whatever came before it.
void check_discards_last(LocalGraph& graph, const Search& search) {
  std::vector<Edge*> open =
      edges_where(graph, [](const Edge& edge) { return edge.basis == Edge::Basis::discard; });
  std::unordered_set<const Edge*> seen(open.begin(), open.end());
  while (!open.empty()) {
    const Edge& idle = *open.back();
    open.pop_back();
    const Step& delivery = idle.turn.step;
    for (const Edge* other : std::vector(idle.source->out)) {
      if (search.cluster.delivery == Delivery::fifo && other->turn.step.shares_link_with(delivery))
        continue;
      Edge& later = graph.edge(*other->target, delivery);
      if (later.turn.reaction == Reaction{other->target->state}) {
        if (seen.insert(&later).second) open.push_back(&later);
        continue;
      }
      const Narrator say = search.driver.narrator();
      throw NodeError(
          Problem::false_claim,
          fmt::format("{} claims to discard a message, but the order matters:\n  in {}, nothing "
                      "happens when {}\n  but if {} first, then it {}",
                      search.cluster.name(delivery.node), say(idle.source->state), say(delivery),
                      say(other->turn.step), say(later.turn.reaction)));
    }
  }
}

/// A route to the edge and on from it, which takes in all the discards that it passes.
Route route_through(Edge& edge, Random& random) {
  constexpr std::size_t most_further_steps = 16;
  Route way = edge.source != nullptr ? LocalGraph::route_to(*edge.source) : Route();
  way.push_back(&edge);
  for (std::size_t steps = 0; steps < most_further_steps; ++steps) {
    std::vector<Edge*> onward = way.back()->target->out;
    std::erase_if(onward, [](const Edge* e) { return e->basis == Edge::Basis::discard; });
    if (onward.empty()) break;
    const auto trusted = std::ranges::find_if(onward, &Edge::is_on_trust);
    way.push_back(trusted != onward.end() && steps % 2 == 0 ? *trusted : random.pick(onward));
  }
  Route route;
  for (Edge* step : way) {
    route.push_back(step);
    std::ranges::copy_if(step->target->out, std::back_inserter(route), [](const Edge* e) {
      return e->basis == Edge::Basis::discard && e->is_on_trust();
    });
  }
  return route;
}

/// Spends up to that many runs on edges, in random order, that are still in doubt when their turn
/// comes.
template <class Predicate, class Check>
void sample(LocalGraph& graph, Random& random, std::size_t runs, Predicate is_in_doubt,
            Check check) {
  std::vector<Edge*> edges = edges_where(graph, is_in_doubt);
  random.shuffle(edges);
  for (Edge* edge : edges) {
    if (!is_in_doubt(*edge)) continue;
    if (runs-- == 0) return;
    check(route_through(*edge, random));
  }
}

}  // namespace

void audit(LocalGraph& graph, Search& search) {
  const std::size_t runs = search.options.check_runs;
  if (runs == 0) return;
  check_discards_last(graph, search);

  Random random(search.options.seed);
  const auto verify = [&](const Route& route) { graph.verify(route); };
  sample(graph, random, runs, std::mem_fn(&Edge::is_on_trust), verify);

  // What a report leaves out shows when a node goes on from a state that it reached in another way.
  const auto is_other_way = [](const Edge& edge) {
    return !edge.is_checked && &edge != edge.target->in.front() && !edge.target->out.empty();
  };
  const std::size_t fewer_runs = (runs + 3) / 4;
  sample(graph, random, fewer_runs, is_other_way, verify);

  std::vector<Renaming>& renamings = search.symmetry.renamings();
  const auto verify_renamed = [&](const Route& route) {
    graph.verify(route);
    graph.verify(route, &renamings[random.below(renamings.size())]);
  };
  sample(
      graph, random, renamings.empty() ? 0 : fewer_runs, [](const Edge&) { return true; },
      verify_renamed);
}

}  // namespace sogtest::exploration
