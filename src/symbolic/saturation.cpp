#include "symbolic/saturation.h"

#include "symbolic/count.h"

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
  return Bdd(apply({set.node(), 0, Relation::Id::saturate}));
}

Bdd Saturation::successor(const Bdd& closed, TransitionId transition, Allowance allowance) {
  allowance_ = allowance;
  const Relation::Id relation = relation_.add(transition);
  return relation == Relation::Id::nothing ? Bdd() : Bdd(apply({closed.node(), 0, relation}));
}

double Saturation::log_markings_found() const {
  LogCounter counter(*buddy_);
  double most = 1;
  for (Level level = 0; level < encoding_.level_count(); ++level) {
    const Field field = encoding_.field(level);
    most =
        std::max(most, counter.count(scratch_[level].result.branches(), field.first + field.width));
  }
  return most;
}

bool Saturation::includes_identity(Operation operation) const {
  const Relation::Vertex& vertex = relation_[operation.relation];
  return operation.relation == Relation::Id::identity ||
         (vertex.level == operation.level && vertex.includes_identity);
}

std::vector<Saturation::Contribution> Saturation::history_of(Operation operation) {
  allowance_ = {buddy_->budget(), Allowance::unlimited};
  std::vector<Contribution> history;
  scratch_[operation.level].history = &history;
  compute(operation);
  scratch_[operation.level].history = nullptr;
  buddy_->claim(history.size() * sizeof(Contribution));
  return history;
}

/// Takes a set to its closure, or a closed set to the closure of its image under a relation.
Node Saturation::apply(Operation operation) {
  if (operation.relation == Relation::Id::identity || operation.level == encoding_.level_count())
    return operation.set;
  const ResultCache::Key key{operation.set, operation.level,
                             static_cast<std::uint32_t>(operation.relation)};
  if (const auto known = cache_.find(key)) return *known;
  Bdd result = compute(operation);
  if (includes_identity(operation)) result = buddy_->unite(result.node(), operation.set);
  return cache_.store(key, result.node());
}

Bdd Saturation::compute(Operation operation) {
  const auto [set, level, relation] = operation;
  buddy_->budget().spend(24);
  if (allowance_.is_spent()) throw Paused();
  Scratch& scratch = scratch_[level];
  scratch.result.clear();
  buddy_->split(set, encoding_.field(level), scratch.branches);

  const Relation::Edge pass_down{Effect{}, relation};
  const bool acts_here = relation != Relation::Id::saturate && relation_[relation].level == level;
  const auto edges = acts_here ? std::span(relation_[relation].edges) : std::span(&pass_down, 1);
  for (const Branch& branch : scratch.branches) follow(edges, level, branch, false);

  if (const auto local = relation_.starting_at(level); !local.empty()) {
    while (const auto grown = scratch.result.take_grown()) {
      if (allowance_.is_spent()) throw Paused();
      const Bdd kept(grown->rest);
      follow(local, level, *grown, true);
    }
  }
  return scratch.result.close(*buddy_, encoding_.field(level));
}

void Saturation::follow(std::span<const Relation::Edge> edges, Level level, Branch from,
                        bool is_local) {
  buddy_->budget().spend_on(4 * edges.size());
  Scratch& scratch = scratch_[level];
  for (const Relation::Edge& edge : edges) {
    if (!edge.effect.allows(from.value)) continue;
    const Node rest = apply({from.rest, level + 1, edge.next});
    if (rest == empty_node) continue;
    const Tokens value = edge.effect.after(from.value);
    if (value > encoding_.field(level).largest()) {
      overflowed_.insert(encoding_.place(level));
      continue;
    }
    scratch.result.add(*buddy_, value, rest);
    if (scratch.history != nullptr)
      scratch.history->push_back({value, rest, from.value, Bdd(from.rest), edge, is_local});
  }
}

}  // namespace sogtest
