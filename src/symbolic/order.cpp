#include "symbolic/order.h"

#include "symbolic/sift.h"

namespace sogtest {
namespace {

std::vector<PlaceId> changing_places(const Net& net) {
  std::vector<PlaceId> places;
  for (const PlaceId place : net.places()) {
    if (std::ranges::any_of(net.uses(place), &Effect::may_change)) places.push_back(place);
  }
  return places;
}

/// The positions in `places`, which is sorted, of those items whose place is there.
template <class Items, class PlaceOf>
std::vector<std::uint32_t> vertices_of(const std::vector<PlaceId>& places, const Items& items,
                                       PlaceOf place_of) {
  std::vector<std::uint32_t> vertices;
  for (const auto& item : items) {
    const PlaceId place = std::invoke(place_of, item);
    const auto found = std::ranges::lower_bound(places, place);
    if (found != places.end() && *found == place)
      vertices.push_back(static_cast<std::uint32_t>(found - places.begin()));
  }
  return vertices;
}

Hypergraph graph_of(const Net& net, const std::vector<PlaceId>& places) {
  Hypergraph::Lists edges;
  for (const TransitionId t : net.transitions())
    edges.push_back(vertices_of(places, net.effects(t), &Effect::place));
  return {places.size(), std::move(edges)};
}

/// A partition of the vertices: each goes to the first unit that names it, or stands alone.
Hypergraph::Lists groups_of(const Units& units, const std::vector<PlaceId>& places) {
  Hypergraph::Lists groups;
  std::vector<char> is_grouped(places.size());
  for (const auto& unit : units) {
    auto group = vertices_of(places, unit, std::identity());
    std::erase_if(group, [&](std::uint32_t v) { return std::exchange(is_grouped[v], 1) != 0; });
    if (!group.empty()) groups.push_back(std::move(group));
  }
  for (std::uint32_t v = 0; v < places.size(); ++v) {
    if (is_grouped[v] == 0) groups.push_back({v});
  }
  return groups;
}

std::vector<Arrangement> quick_arrangements(const Hypergraph& graph, Budget& budget) {
  std::vector<Arrangement> all{force(graph, as_numbered(graph), budget),
                               force(graph, sloan(graph, 1, 2, budget), budget),
                               sloan(graph, 1, 16, budget), depth_first(graph, budget)};
  std::ranges::stable_sort(all, {}, [&](const Arrangement& a) { return total_span(graph, a); });
  return all;
}

/// Arrangements that keep each group together: as the file lists the groups, and as they tie up.
std::vector<Arrangement> grouped_arrangements(const Hypergraph& graph,
                                              const Hypergraph::Lists& groups, Work work,
                                              Budget& budget) {
  if (groups.size() == graph.vertex_count()) return {};
  const Hypergraph coarse = graph.contracted(groups);
  Sifter sifter(coarse, InvariantBasis(budget), 0, budget);
  std::vector<Arrangement> all;
  for (const Arrangement& of_groups :
       {as_numbered(coarse),
        sifter.improve(quick_arrangements(coarse, budget).front(), work).arrangement}) {
    Arrangement& arrangement = all.emplace_back();
    for (const std::uint32_t group : of_groups)
      std::ranges::copy(groups[group], std::back_inserter(arrangement));
  }
  return all;
}

Order order_of(const Arrangement& arrangement, const std::vector<PlaceId>& places) {
  Order order;
  for (const std::uint32_t vertex : arrangement) order.push_back(places[vertex]);
  return order;
}

}  // namespace

Order quick_order(const Net& net, Budget& budget) {
  const std::vector<PlaceId> places = changing_places(net);
  return order_of(quick_arrangements(graph_of(net, places), budget).front(), places);
}

std::vector<Order> varied_orders(const Net& net, const Units& units, Work work, Budget& budget) {
  const Work share = work / 16;
  const std::vector<PlaceId> places = changing_places(net);
  const Hypergraph graph = graph_of(net, places);
  std::vector<Arrangement> starts = quick_arrangements(graph, budget);
  std::ranges::move(grouped_arrangements(graph, groups_of(units, places), share, budget),
                    std::back_inserter(starts));
  starts.push_back(as_numbered(graph));

  std::vector<Order> orders;
  const auto add = [&](const Arrangement& arrangement) {
    const Order order = order_of(arrangement, places);
    orders.insert(orders.end(), {order, Order(order.rbegin(), order.rend())});
  };
  for (const int invariant_power : {0, 2}) {
    Sifter sifter(
        graph,
        invariant_power == 0 ? InvariantBasis(budget) : InvariantBasis(net, places, work, budget),
        invariant_power, budget);
    std::vector<Sifter::Result> results;
    for (const Arrangement& start : starts) results.push_back(sifter.improve(start, share));
    add(sifter
            .improve(std::ranges::min(results, {}, &Sifter::Result::estimate).arrangement,
                     2 * share)
            .arrangement);
    // Authors tend to list related places together, in ways that no estimate sees.
    if (invariant_power == 0) add(results.back().arrangement);
  }
  return orders;
}

}  // namespace sogtest
