#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "model/net.h"
#include "support/budget.h"
#include "support/large_vector.h"

namespace sogtest {

/// A BuDDy node that something else keeps alive.
using Node = int;
constexpr Node empty_node = 0;
constexpr Node full_node = 1;

/// A node that garbage collection leaves alone for as long as this lives.
class Bdd {
 public:
  Bdd() = default;
  explicit Bdd(Node node) : node_(node) { retain(node); }
  Bdd(const Bdd& other) : Bdd(other.node_) {}
  Bdd(Bdd&& other) noexcept : node_(std::exchange(other.node_, empty_node)) {}
  Bdd& operator=(Bdd other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Bdd() {
    if (node_ > full_node) release(node_);
  }

  Node node() const { return node_; }

  static void retain(Node node);
  static void release(Node node);

 private:
  Node node_ = empty_node;
};

/// Consecutive variables that hold one number, most significant bit first.
struct Field {
  int first = 0;
  int width = 1;

  Tokens largest() const { return (Tokens{1} << width) - 1; }
};

/// The part of a set that has one value in a field.
struct Branch {
  Tokens value;
  Node rest;
};

/// Owns the BuDDy library, which is global: only one of these can exist at a time, and it must
/// outlive every Bdd. Operations recurse once for each variable, so they need `stack_bytes`.
/// They throw MemoryLimitReached when the node table is full.
class Buddy {
 public:
  Buddy(int variables, Budget& budget);
  ~Buddy();
  Buddy(const Buddy&) = delete;
  Buddy& operator=(const Buddy&) = delete;

  static std::size_t stack_bytes(std::size_t places);

  Bdd unite(Node a, Node b);
  Bdd subtract(Node a, Node b);

  /// Lists, in rising order, the values that `field` has in a set that starts at that field.
  void split(Node set, Field field, std::vector<Branch>& branches);
  /// The reverse of `split`; the branches must be in rising order.
  Bdd join(Field field, std::span<const Branch> branches);
  /// Any value from `min` to `max` in the field, followed by `rest`.
  Bdd interval(Field field, Tokens min, Tokens max, Node rest);

  /// The variable that a node tests; one past the last for the two constants.
  int variable(Node node) const;
  static Node low(Node node);
  static Node high(Node node);
  int variable_count() const { return variables_; }

  /// Counts tables that callers keep beside the nodes against the memory limit.
  void claim(std::size_t bytes);
  void give_back(std::size_t bytes) { claimed_ -= bytes; }

  Budget& budget() const { return *budget_; }

 private:
  /// A remembered union, or a difference if `b` is negated.
  struct Memo {
    Node a = empty_node;
    Node b = empty_node;
    Node result = empty_node;
  };

  void split(Node set, Field field, Tokens prefix, std::vector<Branch>& branches);
  Bdd choose(int variable, Node low, Node high);
  template <bool Subtracts>
  Bdd combine(Node a, Node b);
  Memo& memo_for(Node a, Node b);

  Budget* budget_;
  int variables_;
  LargeVector<Memo> memos_;
  std::size_t claimed_ = 0;
};

}  // namespace sogtest
