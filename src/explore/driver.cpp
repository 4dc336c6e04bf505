#include "explore/driver.h"

#include <algorithm>

#include <fmt/core.h>

namespace sogtest::exploration {
namespace {

/// A real step can take long, so the clock is read for each, but never while some are queued.
constexpr Work work_of_a_step = 20'000;

}  // namespace

std::vector<Turn> Driver::start() {
  std::vector<Turn> turns;
  budget_->spend(work_of_a_step);
  for (const NodeId node : cluster_->nodes.ids()) {
    turns.push_back({{Step::Kind::start, node, node}});
    nodes_->post(turns.back().step);
  }
  for (Turn& turn : turns) turn.reaction = collect(turn.step);
  return turns;
}

Reaction Driver::take(const Step& step) {
  budget_->spend(work_of_a_step);
  if (step.kind != Step::Kind::crash) nodes_->post(step);
  return collect(step);
}

Claim Driver::classify(LocalState state, const Step& delivery) {
  budget_->spend(work_of_a_step);
  return nodes_->classify(state, delivery);
}

/// A crash takes no part of the node's: it hears nothing more until it boots again.
Reaction Driver::collect(const Step& step) {
  if (step.kind == Step::Kind::crash) return {};
  Reaction reaction = nodes_->collect(step.node);
  normalize(reaction.sends);
  if (const auto& observed = cluster_->observed) {
    std::erase_if(reaction.events, [&](ValueId event) {
      const std::string name = values_->string(event);
      return std::ranges::none_of(*observed, [&](const Pattern& p) { return p.matches(name); });
    });
  }
  has_observed_ = has_observed_ || !reaction.events.empty();
  return reaction;
}

void Driver::normalize(std::vector<Send>& sends) const {
  // Ids depend on what a search has met so far, and shards must agree on the order.
  std::ranges::stable_sort(sends, [&](const Send& a, const Send& b) {
    if (a.to != b.to || cluster_->delivery == Delivery::fifo) return a.to < b.to;
    return values_->json(a.message) < values_->json(b.message);
  });
}

std::optional<Deviation> Driver::compare(std::span<const Turn> turns) {
  budget_->spend(work_of_a_step);
  for (const Turn& turn : turns) {
    if (turn.step.kind != Step::Kind::crash) nodes_->post(turn.step);
  }
  std::optional<Deviation> first;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    Reaction actual = collect(turns[i].step);
    if (!first && actual != turns[i].reaction) first = {i, std::move(actual)};
  }
  return first;
}

void Driver::repeat(std::span<const Turn> turns) {
  const auto deviation = compare(turns);
  if (!deviation) return;
  throw NodeError(
      Problem::nondeterministic,
      fmt::format("{} behaves differently after the same steps:{}",
                  cluster_->name(turns[deviation->turn].step.node), describe(turns, *deviation)));
}

std::string Driver::describe(std::span<const Turn> turns, const Deviation& deviation) const {
  const Narrator say = narrator();
  return fmt::format("{}\n  expected: {}\n  but got:  {}",
                     say.history(turns.first(deviation.turn + 1)),
                     say(turns[deviation.turn].reaction), say(deviation.actual));
}

GlobalState state_after(const Cluster& cluster, std::span<const Turn> turns) {
  GlobalState state(cluster);
  for (const Turn& turn : turns) state.apply(cluster, turn.step, turn.reaction);
  return state;
}

}  // namespace sogtest::exploration
