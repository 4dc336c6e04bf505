#include "oracle/brute_force.h"

#include <queue>

namespace sogtest::oracle {

Counts initial_counts(const NetDrawing& net) {
  Counts counts;
  for (const Place& place : net.places) counts.push_back(place.tokens);
  return counts;
}

std::optional<Counts> fired(const NetDrawing& net, const Counts& before, TransitionId transition) {
  const std::vector<Arc>& arcs = net.transitions[transition].arcs;
  Counts after = before;
  for (const Arc& arc : arcs) {
    const std::size_t p = index_of(arc.place);
    if (arc.kind == ArcKind::read && before[p] < arc.weight) return std::nullopt;
    if (arc.kind == ArcKind::inhibit && before[p] >= arc.weight) return std::nullopt;
    if (arc.kind == ArcKind::take && (after[p] -= arc.weight) < 0) return std::nullopt;
  }
  for (const Arc& arc : arcs) {
    if (arc.kind == ArcKind::reset) after[index_of(arc.place)] = 0;
  }
  for (const Arc& arc : arcs) {
    if (arc.kind == ArcKind::give) after[index_of(arc.place)] += arc.weight;
  }
  for (const PlaceId p : net.places.ids()) {
    if (after[index_of(p)] > net.places[p].capacity.value_or(INT64_MAX)) return std::nullopt;
  }
  return after;
}

std::optional<std::vector<Counts>> markings_along(const NetDrawing& net, const Path& path) {
  std::vector<Counts> markings{initial_counts(net)};
  for (const TransitionId transition : path) {
    auto next = fired(net, markings.back(), transition);
    if (!next) return std::nullopt;
    markings.push_back(std::move(*next));
  }
  return markings;
}

StateSpace explore(const NetDrawing& net, std::size_t max_states,
                   const std::set<TransitionId>& avoided) {
  StateSpace space{.markings = {initial_counts(net)}, .depth = {0}};
  std::map<Counts, std::size_t> known{{space.markings[0], 0}};
  for (std::size_t state = 0; state < space.markings.size() && space.is_whole; ++state) {
    space.edges.emplace_back();
    for (const TransitionId t : net.transitions.ids()) {
      const auto next = avoided.contains(t) ? std::nullopt : fired(net, space.markings[state], t);
      if (!next) continue;
      const auto [entry, is_new] = known.try_emplace(*next, space.markings.size());
      if (is_new) {
        space.markings.push_back(*next);
        space.depth.push_back(space.depth[state] + 1);
      }
      space.edges[state].emplace_back(t, entry->second);
      space.fireable.insert(t);
    }
    space.is_whole = space.markings.size() <= max_states;
  }
  return space;
}

/// Dijkstra's algorithm over pairs of a marking and the targets that have fired.
std::int64_t optimal_cost(const StateSpace& space, const std::set<TransitionId>& targets,
                          std::int64_t reset_cost) {
  if (targets.empty()) return 0;
  std::map<TransitionId, std::size_t> bit;
  for (const TransitionId target : targets) bit.emplace(target, std::size_t{1} << bit.size());
  const std::size_t all = (std::size_t{1} << bit.size()) - 1;
  using Entry = std::tuple<std::int64_t, std::size_t, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<bool> done(space.markings.size() * (all + 1));
  open.emplace(reset_cost, 0, 0);
  for (;;) {
    const auto [cost, state, covered] = open.top();
    open.pop();
    if (covered == all) return cost;
    if (done[state * (all + 1) + covered]) continue;
    done[state * (all + 1) + covered] = true;
    open.emplace(cost + reset_cost, 0, covered);
    for (const auto& [t, next] : space.edges[state])
      open.emplace(cost + 1, next, covered | (bit.contains(t) ? bit[t] : 0));
  }
}

}  // namespace sogtest::oracle
