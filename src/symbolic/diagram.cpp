#include "symbolic/diagram.h"

#include <limits>
#include <unordered_map>

namespace sogtest {
namespace {

constexpr double unreachable = std::numeric_limits<double>::infinity();

/// Removes and returns the effect on `level`; one that allows and changes nothing if there is none.
Effect take_effect(Diagram::Effects& effects, Encoding::Level level) {
  if (effects.empty() || effects.front().level != level) return {};
  const Effect effect = effects.front().effect;
  effects = effects.subspan(1);
  return effect;
}

}  // namespace

Diagram::Diagram(Buddy& buddy, const Encoding& encoding, const Bdd& set, const Distance& distance)
    : buddy_(&buddy), encoding_(&encoding), distance_(&distance) {
  copy_levels(set.node());
  measure();
  traced_ = nearest({}).value();
  trace_.assign(1, Vertex{0});
  while (trace_.size() <= encoding.level_count())
    trace_.push_back(to_end_[trace_.back()].edge->target);
}

void Diagram::copy_levels(Node root) {
  constexpr std::size_t bytes_per_vertex = 3 * sizeof(Choice) + 36;
  std::vector<Node> nodes{root};
  std::vector<Branch> branches;
  first_vertex_.push_back(0);
  for (Level level = 0; level < encoding_->level_count(); ++level) {
    first_vertex_.push_back(static_cast<std::uint32_t>(first_vertex_.back() + nodes.size()));
    std::unordered_map<Node, Vertex> below;
    for (const Node node : std::exchange(nodes, {})) {
      buddy_->split(node, encoding_->field(level), branches);
      const std::size_t bytes = bytes_per_vertex + 2 * branches.size() * sizeof(Edge);
      buddy_->claim(bytes);
      claimed_ += bytes;
      first_edge_.push_back(edges_.size());
      for (const Branch& branch : branches) {
        const auto next = static_cast<Vertex>(first_vertex_.back() + nodes.size());
        const auto [entry, is_new] = below.try_emplace(branch.rest, next);
        if (is_new) nodes.push_back(branch.rest);
        edges_.push_back({branch.value, entry->second});
      }
    }
  }
  first_vertex_.push_back(first_vertex_.back() + 1);
  first_edge_.insert(first_edge_.end(), 2, edges_.size());
}

/// Finds the shortest way from the root to each vertex, and from each vertex to the end.
void Diagram::measure() {
  const std::uint32_t count = first_vertex_.back();
  from_root_.assign(count, {unreachable});
  to_end_ = to_end_guarded_ = from_root_;
  visited_in_.resize(count);
  from_root_[Vertex{0}].cost = to_end_[Vertex{count - 1}].cost = 0;
  const auto for_each_edge = [&](Level level, auto visit) {
    for (std::uint32_t v = first_vertex_[level]; v < first_vertex_[level + 1]; ++v) {
      for (const Edge& edge : edges(Vertex{v})) {
        visit(Vertex{v}, edge, (*distance_)(encoding_->place(level), edge.value));
      }
    }
  };
  const auto improve = [](Choice& best, Choice choice) {
    if (choice.cost < best.cost) best = choice;
  };
  for (Level level = 0; level < encoding_->level_count(); ++level) {
    for_each_edge(level, [&](Vertex v, const Edge& edge, double cost) {
      improve(from_root_[edge.target], {from_root_[v].cost + cost, &edge, v});
    });
  }
  for (Level level = encoding_->level_count(); level-- > 0;) {
    for_each_edge(level, [&](Vertex v, const Edge& edge, double cost) {
      improve(to_end_[v], {to_end_[edge.target].cost + cost, &edge});
    });
  }
}

std::span<const Diagram::Edge> Diagram::edges(Vertex vertex) const {
  return {edges_.data() + first_edge_[index_of(vertex)],
          edges_.data() + first_edge_[index_of(vertex) + 1]};
}

std::span<const Diagram::Edge> Diagram::edges(Vertex vertex, Tokens min, Tokens max) const {
  const std::span<const Edge> all = edges(vertex);
  const auto first = std::ranges::lower_bound(all, min, {}, &Edge::value);
  return {first, std::ranges::upper_bound(first, all.end(), max, {}, &Edge::value)};
}

bool Diagram::enables(TransitionId transition) {
  const auto guards = encoding_->effects(transition);
  if (!guards || guards->empty()) return guards.has_value();
  ++query_;
  const Level top = guards->front().level;
  for (std::uint32_t v = first_vertex_[top]; v < first_vertex_[top + 1]; ++v) {
    if (can_meet(top, Vertex{v}, *guards)) return true;
  }
  return false;
}

bool Diagram::can_meet(Level level, Vertex vertex, Effects guards) {
  if (guards.empty()) return true;
  if (std::exchange(visited_in_[vertex], query_) == query_) return false;
  const Effect guard = take_effect(guards, level);
  buddy_->budget().spend(4);
  return std::ranges::any_of(edges(vertex, guard.min, guard.max), [&](const Edge& edge) {
    return can_meet(level + 1, edge.target, guards);
  });
}

double Diagram::cost_to_meet(Level level, Vertex vertex, Effects guards) {
  if (guards.empty()) return to_end_[vertex].cost;
  Choice& best = to_end_guarded_[vertex];
  if (std::exchange(visited_in_[vertex], query_) == query_) return best.cost;
  best = {unreachable};
  const Effect guard = take_effect(guards, level);
  for (const Edge& edge : edges(vertex, guard.min, guard.max)) {
    buddy_->budget().spend(4);
    const double cost = (*distance_)(encoding_->place(level), edge.value) +
                        cost_to_meet(level + 1, edge.target, guards);
    if (cost < best.cost) best = {cost, &edge};
  }
  return best.cost;
}

std::optional<Snapshot> Diagram::nearest(Effects guards) {
  ++query_;
  const Level top = guards.empty() ? 0 : guards.front().level;
  Choice best{unreachable};
  for (std::uint32_t v = first_vertex_[top]; v < first_vertex_[top + 1]; ++v) {
    const double cost = from_root_[Vertex{v}].cost + cost_to_meet(top, Vertex{v}, guards);
    if (cost < best.cost) best = {cost, nullptr, Vertex{v}};
  }
  if (best.cost == unreachable) return std::nullopt;

  // Where a way to the root or the end costs nothing, all the rest of it is the initial marking.
  Snapshot marking;
  const auto pass = [&](Level level, const Edge& edge) {
    buddy_->budget().spend(2);
    const PlaceId place = encoding_->place(level);
    if (edge.value != encoding_->net().initial()[place])
      marking.push_back({static_cast<std::uint32_t>(place), edge.value});
  };
  Vertex vertex = best.source;
  for (Level level = top; from_root_[vertex].cost > 0; vertex = from_root_[vertex].source)
    pass(--level, *from_root_[vertex].edge);
  vertex = best.source;
  const Level guards_end = guards.empty() ? 0 : guards.back().level + 1;
  for (Level level = top; level < guards_end || to_end_[vertex].cost > 0; ++level) {
    const Edge& edge = *(level < guards_end ? to_end_guarded_ : to_end_)[vertex].edge;
    pass(level, edge);
    vertex = edge.target;
  }
  std::ranges::sort(marking, {}, &Change::slot);
  return marking;
}

/// The levels at which a marking may differ from the traced one.
Diagram::Span Diagram::changed_levels(const MarkingJournal& marking) const {
  Span span{encoding_->level_count(), 0};
  const auto include = [&](PlaceId place) {
    const Level level = encoding_->level(place);
    span = {std::min(span.first, level), std::max(span.end, level + 1)};
  };
  for (const Change& change : traced_) {
    if (marking[PlaceId{change.slot}] != change.value) include(PlaceId{change.slot});
  }
  for (const PlaceId place : marking.touched()) {
    if (!std::ranges::binary_search(traced_, index_of(place), {}, &Change::slot)) include(place);
  }
  return span;
}

void Diagram::move_to(const MarkingJournal& marking) {
  const Span changed = changed_levels(marking);
  for (Level level = changed.first; level < encoding_->level_count(); ++level) {
    buddy_->budget().spend(2);
    const Tokens tokens = marking[encoding_->place(level)];
    const Vertex next = edges(trace_[level], tokens, tokens).front().target;
    if (std::exchange(trace_[level + 1], next) == next && level + 1 >= changed.end) break;
  }
  marking.save(traced_);
}

struct Diagram::Backstep {
  const MarkingJournal& marking;
  Level same_from;  ///< From this level on, the marking is the traced one.
  Snapshot changes;
  std::vector<Snapshot> found;
};

std::vector<Snapshot> Diagram::predecessors(const MarkingJournal& marking, Effects effects) const {
  const auto may_have_fired = [&](const Encoding::LevelEffect& e) {
    return e.effect.may_leave(marking[e.effect.place]);
  };
  if (!std::ranges::all_of(effects, may_have_fired)) return {};
  const Span changed = changed_levels(marking);
  const Level top =
      effects.empty() ? changed.first : std::min(changed.first, effects.front().level);
  Backstep step{marking, changed.end, {}, {}};
  step_back(step, top, trace_[top], effects);
  return std::move(step.found);
}

void Diagram::step_back(Backstep& step, Level level, Vertex vertex, Effects effects) const {
  buddy_->budget().spend(4);
  if (effects.empty() && level >= step.same_from && trace_[level] == vertex) {
    step.found.push_back(step.changes);
    return;
  }
  const PlaceId place = encoding_->place(level);
  const Tokens after = step.marking[place];
  const Effect effect = take_effect(effects, level);
  const Tokens min = effect.resets ? effect.min : after - effect.delta;
  const Tokens max = effect.resets ? effect.max : after - effect.delta;
  for (const Edge& edge : edges(vertex, min, max)) {
    if (edge.value != after)
      step.changes.push_back({static_cast<std::uint32_t>(place), edge.value});
    step_back(step, level + 1, edge.target, effects);
    if (edge.value != after) step.changes.pop_back();
  }
}

}  // namespace sogtest
