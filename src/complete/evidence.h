#pragma once

#include <deque>

#include "complete/mealy.h"

namespace sogtest {

/// The tests so far, and what an implementation that passes them has shown.
///
/// Words that are known to reach the same implementation state share a node. The first nodes are
/// the *core*: one for each state of the machine, reached by a shortest word. A transition between
/// core nodes is *verified*; below any other hangs a tree. Tests may travel over verified
/// transitions freely, which is what lets one test go on where it ended, in place of a reset.
class Evidence {
 public:
  using Node = std::uint32_t;
  static constexpr Node none = UINT32_MAX;

  /// A word that starts from a core node.
  struct Address {
    Mealy::State origin;
    Word word;
  };

  /// Starts with tests that reach every core node.
  Evidence(const Mealy& machine, std::int64_t reset_cost, Budget& budget);

  bool is_core(Node node) const { return node < core_size_; }
  Node child(Node node, Mealy::Input input) const {
    return node == none ? none : children_[machine_.index(node, input)];
  }
  Node find(const Address& address) const;
  bool ends_a_test(Node node) const { return !ends_[node].empty(); }

  /// Set once a node is known to differ from the core nodes of all other states.
  bool is_identified(Node node) const {
    return node != none && (is_core(node) || is_identified_[node]);
  }
  void set_identified(Node node) { is_identified_[node] = true; }

  /// About how many steps `add` would take for the address followed by `more`.
  std::int64_t price(const Address& address, std::span<const Mealy::Input> more) const;
  /// Extends or starts a test, so that the address followed by `more` is tested.
  void add(const Address& address, std::span<const Mealy::Input> more = {});
  /// Counts a test that runs anyway. It costs nothing, is never extended, and is not among `tests`.
  void assume(const Word& test);
  /// Records that the transition, which must be tested, is verified.
  void verify(Mealy::State state, Mealy::Input input);
  /// The unverified transition that is cheapest to work on next, as an address of one input.
  std::optional<Address> next_transition(bool newest_first);

  const std::vector<Word>& tests() const { return tests_; }
  std::int64_t cost() const {
    return static_cast<std::int64_t>(step_count_) +
           reset_cost_ * static_cast<std::int64_t>(tests_.size());
  }

 private:
  struct Link {
    Mealy::State state;
    Mealy::Input input;
  };

  Node make_child(Node node, Mealy::Input input);
  void attach(Node node, Mealy::Input input, Node below);
  void link(Mealy::State state, Mealy::Input input);
  std::size_t take_end(Node node);
  std::size_t bring_a_test_to(Mealy::State state, std::int64_t max_cost);
  void append(std::size_t test, Mealy::Input input);

  const Mealy& machine_;
  std::int64_t reset_cost_;
  Budget& budget_;
  std::size_t core_size_;
  std::vector<Node> children_;
  std::vector<std::vector<std::size_t>> ends_;  ///< The tests that end at each node.
  std::vector<bool> is_identified_;
  std::vector<Node> free_nodes_;

  std::vector<std::int64_t> depths_;
  std::vector<Link> parents_;
  /// Verified transitions, at most one between two states.
  std::vector<std::vector<Link>> entering_;
  std::vector<std::vector<Mealy::State>> leaving_;
  std::vector<std::size_t> unverified_counts_;
  std::deque<Link> begun_;  ///< Unverified transitions with a tree below them, and stale entries.
  IdSet<Mealy::State> seen_;
  std::vector<Mealy::Input> next_inputs_;

  std::vector<Word> tests_;
  std::size_t step_count_ = 0;
};

}  // namespace sogtest
