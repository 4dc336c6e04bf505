#pragma once

#include <functional>
#include <unordered_map>

#include "mutation/product.h"

namespace sogtest::mutation {

using Trace = std::vector<Event>;

/// How a mutant shows that it is not the model.
struct Difference {
  Trace trace;
  /// What the mutant may show after the trace, and what the model allows there.
  Message seen;
  std::vector<Message> allowed;
  /// For so many events at the start of the trace, the mutant just does what the model does.
  std::size_t lead_in = 0;
  bool is_shortest = true;
  /// `ignored` only if no trace was found that does without.
  Gaps gaps = Gaps::unknown;
};

/// A breadth-first search of a product for a pair with a fault. Internal steps have no length.
class PairSearch {
 public:
  enum class NodeId : std::uint32_t {};
  struct Node {
    Pair pair;
    NodeId parent;  ///< Itself, for a root.
    Event event;
    std::uint32_t depth;
  };
  using IsKnown = std::function<bool(Pair pair, std::uint32_t depth)>;

  /// It does not go on from the pairs that `is_known` accepts. It borrows its arguments.
  PairSearch(Product& product, const Variant& mutant, Budget& budget, IsKnown is_known = {})
      : product_(&product), mutant_(mutant), budget_(&budget), is_known_(std::move(is_known)) {}

  /// Adds a pair to the level that is to be expanded next.
  void add_root(Pair pair, std::uint32_t depth);
  /// Adds all that lies along the trace from the first root, likewise.
  void add_walk(const Trace& trace, const Allowance& allowance);
  /// Returns false if the allowance ran out first. Throws LimitReached.
  bool expand_level(const Allowance& allowance);
  /// Expands levels until it has found a fault or seen every pair; else returns false.
  bool run(const Allowance& allowance);

  bool has_fault() const { return fault_.has_value(); }
  bool is_exhausted() const { return next_ == nodes_.size(); }
  /// From a root, which it also returns.
  std::pair<Pair, Difference> difference() const;

  const IdVector<NodeId, Node>& nodes() const { return nodes_; }
  std::optional<NodeId> find(Pair pair) const;
  Trace trace_to(NodeId node) const;

 private:
  struct Hash {
    std::size_t operator()(Pair pair) const {
      return index_of(pair.mutant) * 0x9e3779b97f4a7c15U + index_of(pair.model);
    }
  };

  NodeId add(const Node& node);
  void step(NodeId from, const Move& move, std::vector<NodeId>* reached = nullptr);

  Product* product_;
  Variant mutant_;
  Budget* budget_;
  IsKnown is_known_;
  IdVector<NodeId, Node> nodes_;
  std::unordered_map<Pair, NodeId, Hash> ids_;
  std::size_t next_ = 0;  ///< The first node that has not been expanded.
  std::optional<std::pair<NodeId, Message>> fault_;
};

}  // namespace sogtest::mutation
