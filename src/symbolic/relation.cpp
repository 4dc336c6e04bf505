#include "symbolic/relation.h"

#include <tuple>

namespace sogtest {
namespace {

auto key_of(const Encoding::LevelEffect& e) {
  return std::tie(e.level, e.effect);
}

/// Removes and returns the leading items that are `alike`.
template <class T, class Alike>
std::span<const T> take_while(std::span<const T>& items, Alike alike) {
  const std::span<const T> group(items.begin(), std::ranges::find_if_not(items, alike));
  items = items.subspan(group.size());
  return group;
}

}  // namespace

Relation::Relation(const Encoding& encoding, std::span<const TransitionId> transitions)
    : encoding_(&encoding),
      vertices_(index_of(Id::saturate) + 1),
      starting_at_(encoding.level_count()) {
  std::vector<Chain> chains;
  const auto changes = [](const Encoding::LevelEffect& e) { return e.effect.may_change(); };
  for (const TransitionId transition : transitions) {
    auto chain = encoding.effects(transition);
    if (chain && std::ranges::any_of(*chain, changes)) chains.push_back(std::move(*chain));
  }
  std::ranges::sort(chains, [](const Chain& a, const Chain& b) {
    return std::ranges::lexicographical_compare(a, b, {}, key_of, key_of);
  });
  for (std::span<const Chain> rest = chains; !rest.empty();) {
    const Level level = rest.front().front().level;
    starting_at_[level] =
        edges_of(take_while(rest, [&](const Chain& c) { return c[0].level == level; }), 0);
  }
}

Relation::Id Relation::add(TransitionId transition) {
  const auto chain = encoding_->effects(transition);
  return chain ? vertex_of({&*chain, 1}, 0) : Id::nothing;
}

/// The chains are sorted, agree before `depth`, and have an effect on one level there.
std::vector<Relation::Edge> Relation::edges_of(std::span<const Chain> chains, std::size_t depth) {
  std::vector<Edge> edges;
  while (!chains.empty()) {
    const Effect effect = chains.front()[depth].effect;
    const auto alike =
        take_while(chains, [&](const Chain& c) { return c[depth].effect == effect; });
    edges.push_back({effect, vertex_of(alike, depth + 1)});
  }
  return edges;
}

Relation::Id Relation::vertex_of(std::span<const Chain> chains, std::size_t depth) {
  Vertex vertex;
  vertex.includes_identity =
      !take_while(chains, [&](const Chain& c) { return c.size() == depth; }).empty();
  if (chains.empty()) return Id::identity;
  vertex.level = chains.front()[depth].level;
  vertex.edges = edges_of(
      take_while(chains, [&](const Chain& c) { return c[depth].level == vertex.level; }), depth);
  if (!chains.empty()) vertex.edges.push_back({Effect{}, vertex_of(chains, depth)});

  std::vector<Tokens> key{vertex.level, vertex.includes_identity ? 1 : 0};
  for (const auto& [effect, next] : vertex.edges) {
    key.insert(key.end(), {effect.min, effect.max, effect.delta, effect.resets ? 1 : 0,
                           static_cast<Tokens>(next)});
  }
  const auto [entry, is_new] =
      known_.try_emplace(std::move(key), static_cast<Id>(vertices_.size()));
  if (is_new) vertices_.add(std::move(vertex));
  return entry->second;
}

}  // namespace sogtest
