#include "mutation/pair_search.h"

namespace sogtest::mutation {

PairSearch::NodeId PairSearch::add(const Node& node) {
  constexpr std::size_t bytes_per_node = 100;
  const auto [entry, is_new] = ids_.try_emplace(node.pair, static_cast<NodeId>(nodes_.size()));
  if (!is_new) return entry->second;
  nodes_.add(node);
  budget_->spend(10);
  if (2 * (product_->bytes() + nodes_.size() * bytes_per_node) > budget_->memory_limit())
    budget_->exceed_memory();
  if (fault_) return entry->second;
  if (const auto seen = product_->fault(mutant_, node.pair)) fault_ = {entry->second, *seen};
  return entry->second;
}

void PairSearch::add_root(Pair pair, std::uint32_t depth) {
  add({pair, static_cast<NodeId>(nodes_.size()), internal_step, depth});
}

void PairSearch::step(NodeId from, const Move& move, std::vector<NodeId>* reached) {
  const std::uint32_t depth = nodes_[from].depth + (move.event == internal_step ? 0 : 1);
  for (const Position position : product_->after(mutant_, nodes_[from].pair.mutant, move.event)) {
    const Pair pair{position, move.target};
    budget_->spend(8);
    if (is_known_ && is_known_(pair, depth)) continue;
    const NodeId node = add({pair, from, move.event, depth});
    if (reached != nullptr && std::ranges::find(*reached, node) == reached->end())
      reached->push_back(node);
  }
}

void PairSearch::add_walk(const Trace& trace, const Allowance& allowance) {
  std::vector<NodeId> level{NodeId{0}};
  for (const Event event : trace) {
    if (level.empty() || fault_) return;
    const Belief belief = nodes_[level.front()].pair.model;
    for (std::size_t at = 0; at < level.size(); ++at) {
      if (allowance.is_spent()) return;
      step(level[at], {internal_step, belief}, &level);
    }
    const auto target = product_->after(belief, event);
    if (!target) return;
    std::vector<NodeId> next;
    for (const NodeId node : level) step(node, {event, *target}, &next);
    level = std::move(next);
  }
}

bool PairSearch::expand_level(const Allowance& allowance) {
  for (std::size_t at = next_; at < nodes_.size() && !fault_; ++at) {
    if (allowance.is_spent()) return false;
    const auto node = static_cast<NodeId>(at);
    step(node, {internal_step, nodes_[node].pair.model});
  }
  for (const std::size_t end = nodes_.size(); next_ < end && !fault_; ++next_) {
    if (allowance.is_spent()) return false;
    const auto node = static_cast<NodeId>(next_);
    for (const Move& move : product_->moves(nodes_[node].pair.model)) {
      if (!fault_) step(node, move);
    }
  }
  return true;
}

bool PairSearch::run(const Allowance& allowance) {
  while (!has_fault() && !is_exhausted()) {
    if (!expand_level(allowance)) return false;
  }
  return true;
}

std::optional<PairSearch::NodeId> PairSearch::find(Pair pair) const {
  const auto entry = ids_.find(pair);
  return entry == ids_.end() ? std::nullopt : std::optional(entry->second);
}

Trace PairSearch::trace_to(NodeId node) const {
  Trace trace;
  for (; nodes_[node].parent != node; node = nodes_[node].parent) {
    if (nodes_[node].event != internal_step) trace.push_back(nodes_[node].event);
  }
  std::ranges::reverse(trace);
  return trace;
}

std::pair<Pair, Difference> PairSearch::difference() const {
  const auto [last, seen] = fault_.value();
  NodeId root = last;
  while (nodes_[root].parent != root) root = nodes_[root].parent;
  return {nodes_[root].pair, {trace_to(last), seen, product_->allowed(nodes_[last].pair.model)}};
}

}  // namespace sogtest::mutation
