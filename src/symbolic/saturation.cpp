#include "symbolic/saturation.h"

namespace sogtest {

Saturation::Saturation(Buddy& buddy, Encoding encoding, std::span<const TransitionId> closed_under)
    : buddy_(&buddy),
      encoding_(std::move(encoding)),
      relation_(encoding_, closed_under),
      cache_(buddy),
      scratch_(encoding_.level_count()),
      overflowed_(encoding_.net().place_count()),
      allowance_(buddy.budget(), 0) {}

Bdd Saturation::closure(const Bdd& set, Allowance allowance) {
  allowance_ = allowance;
  return Bdd(saturate(0, set.node()));
}

Bdd Saturation::successor(const Bdd& closed, TransitionId transition, Allowance allowance) {
  allowance_ = allowance;
  const Relation::Id relation = relation_.add(transition);
  return relation == Relation::Id::nothing ? Bdd() : Bdd(fire(relation, 0, closed.node()));
}

Node Saturation::saturate(Level level, Node set) {
  if (level == encoding_.level_count() || set == empty_node) return set;
  // No firing is cached under the identity, so that key is free for saturation itself.
  const ResultCache::Key key{set, level, static_cast<std::uint32_t>(Relation::Id::identity)};
  if (const auto known = cache_.find(key)) return *known;
  Scratch& scratch = open(level, set);
  for (const Branch& branch : scratch.branches) {
    scratch.result.add(*buddy_, branch.value, saturate(level + 1, branch.rest));
  }
  return cache_.store(key, close(level).node());
}

/// Takes a saturated set to its saturated image.
Node Saturation::fire(Relation::Id relation, Level level, Node set) {
  if (relation == Relation::Id::identity) return set;
  const ResultCache::Key key{set, level, static_cast<std::uint32_t>(relation)};
  if (const auto known = cache_.find(key)) return *known;
  const Relation::Vertex& vertex = relation_[relation];
  Scratch& scratch = open(level, set);
  for (const Branch& branch : scratch.branches) {
    if (vertex.level == level) {
      fire_edges(vertex.edges, level, branch);
    } else {
      scratch.result.add(*buddy_, branch.value, fire(relation, level + 1, branch.rest));
    }
  }
  Bdd image = close(level);
  if (vertex.level == level && vertex.includes_identity) image = buddy_->unite(image.node(), set);
  return cache_.store(key, image.node());
}

void Saturation::fire_edges(std::span<const Relation::Edge> edges, Level level, Branch from) {
  buddy_->budget().spend_on(4 * edges.size());
  for (const auto& [effect, next] : edges) {
    if (!effect.allows(from.value)) continue;
    const Node rest = fire(next, level + 1, from.rest);
    if (rest == empty_node) continue;
    if (const Tokens value = effect.after(from.value); value <= encoding_.field(level).largest()) {
      scratch_[level].result.add(*buddy_, value, rest);
    } else {
      overflowed_.insert(encoding_.place(level));
    }
  }
}

Saturation::Scratch& Saturation::open(Level level, Node set) {
  buddy_->budget().spend(24);
  if (allowance_.is_spent()) throw Paused();
  Scratch& scratch = scratch_[level];
  scratch.result.clear();
  buddy_->split(set, encoding_.field(level), scratch.branches);
  return scratch;
}

/// Fires the level's own transitions until nothing grows, and builds the node.
Bdd Saturation::close(Level level) {
  OpenNode& result = scratch_[level].result;
  if (const auto edges = relation_.starting_at(level); !edges.empty()) {
    while (const auto grown = result.take_grown()) {
      if (allowance_.is_spent()) throw Paused();
      const Bdd kept(grown->rest);
      fire_edges(edges, level, *grown);
    }
  }
  return result.close(*buddy_, encoding_.field(level));
}

}  // namespace sogtest
