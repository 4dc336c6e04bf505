#include "symbolic/order.h"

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

Arrangement shortest(const Hypergraph& graph, const std::vector<Arrangement>& candidates) {
  return std::ranges::min(candidates, {},
                          [&](const Arrangement& a) { return total_span(graph, a); });
}

std::vector<Arrangement> quick_arrangements(const Hypergraph& graph, Budget& budget) {
  return {force(graph, as_numbered(graph), budget),
          force(graph, sloan(graph, 1, 2, budget), budget), sloan(graph, 1, 16, budget)};
}

}  // namespace

OrderPortfolio::OrderPortfolio(const Net& net, const Units& units, Budget& budget)
    : net_(&net),
      units_(&units),
      budget_(&budget),
      places_(changing_places(net)),
      graph_(graph_of(net, places_)) {
  add(shortest(graph_, quick_arrangements(graph_, budget)));
}

const Order* OrderPortfolio::at(std::size_t rank) {
  if (getenv("ORDER")) {
    if (!std::exchange(has_alternatives_, true)) add_alternatives();
    return rank ? nullptr : &orders_[atoi(getenv("ORDER"))];
  }
  if (rank > 0 && !std::exchange(has_alternatives_, true)) add_alternatives();
  return rank < orders_.size() ? &orders_[rank] : nullptr;
}

void OrderPortfolio::add(Arrangement arrangement) {
  Order order;
  for (const std::uint32_t vertex : arrangement) order.push_back(places_[vertex]);
  orders_.push_back(order);
}

void OrderPortfolio::add_alternatives() {
  Budget& budget = *budget_;
  const Work sw = 10'000'000;
  std::vector<Arrangement> all{as_numbered(graph_), force(graph_, as_numbered(graph_), budget),
                               sloan(graph_, 1, 2, budget), sloan(graph_, 1, 16, budget)};
  all.push_back(sift(graph_, shortest(graph_, quick_arrangements(graph_, budget)), sw, budget));
  all.push_back(sift(graph_, all[0], sw, budget));
  const auto groups = groups_of(*units_, places_);
  const Hypergraph coarse = graph_.contracted(groups);
  auto expand = [&](const Arrangement& a) {
    Arrangement r;
    for (auto g : a) r.insert(r.end(), groups[g].begin(), groups[g].end());
    return r;
  };
  all.push_back(expand(as_numbered(coarse)));
  all.push_back(
      expand(sift(coarse, shortest(coarse, quick_arrangements(coarse, budget)), sw, budget)));
  orders_.clear();
  for (auto& a : all) {
    add(a);
    std::ranges::reverse(a);
    add(a);
  }
}

}  // namespace sogtest
