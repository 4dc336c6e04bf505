#include "complete/evidence.h"

#include <algorithm>

#include "graph/memory.h"

namespace sogtest {

Evidence::Evidence(const Mealy& machine, std::int64_t reset_cost, Budget& budget)
    : machine_(machine),
      reset_cost_(reset_cost),
      budget_(budget),
      core_size_(machine.state_count()),
      children_(machine.steps.size(), none),
      ends_(core_size_),
      is_identified_(core_size_),
      depths_(core_size_),
      parents_(core_size_),
      entering_(core_size_),
      leaving_(core_size_),
      unverified_counts_(core_size_, machine.input_count),
      seen_(core_size_),
      next_inputs_(core_size_) {
  seen_.insert(0);
  for (const Mealy::State state : machine.states()) {
    for (const Mealy::Input input : machine.inputs()) {
      const Mealy::State next = machine.step(state, input).next;
      if (!seen_.insert(next)) continue;
      depths_[next] = depths_[state] + 1;
      parents_[next] = {state, input};
      link(state, input);
    }
  }
  for (const Mealy::State state : machine.states()) {
    if (leaving_[state].empty()) ends_[state].push_back(bring_a_test_to(state, -1));
  }
}

Evidence::Node Evidence::find(const Address& address) const {
  Node node = address.origin;
  for (const Mealy::Input input : address.word) node = child(node, input);
  return node;
}

std::int64_t Evidence::price(const Address& address, std::span<const Mealy::Input> more) const {
  Node node = address.origin;
  std::int64_t steps = 0;
  const auto arrive = [&] {
    if (node != none && ends_a_test(node)) {
      steps = 0;
    } else if (is_core(node)) {
      steps = depths_[node] + reset_cost_;
    }
  };
  arrive();
  for (const std::span<const Mealy::Input> part :
       {std::span<const Mealy::Input>(address.word), more}) {
    for (const Mealy::Input input : part) {
      node = child(node, input);
      ++steps;
      arrive();
    }
  }
  return node == none ? steps : 0;
}

void Evidence::add(const Address& address, std::span<const Mealy::Input> more) {
  Node node = find(address);
  for (const Mealy::Input input : more) node = child(node, input);
  if (node != none) return;

  Word word = address.word;
  word.insert(word.end(), more.begin(), more.end());
  // The cheapest start is the last test that ends on the way, or else the last core node.
  Node start = address.origin;
  std::size_t done = 0;
  node = start;
  for (std::size_t i = 0; i < word.size() && node != none; ++i) {
    node = child(node, word[i]);
    if (node == none || !(is_core(node) || ends_a_test(node))) continue;
    start = node;
    done = i + 1;
  }
  const std::size_t test =
      ends_a_test(start) ? take_end(start) : bring_a_test_to(start, depths_[start] + reset_cost_);
  for (node = start; done < word.size(); ++done) {
    append(test, word[done]);
    node = make_child(node, word[done]);
  }
  ends_[node].push_back(test);
}

void Evidence::assume(const Word& test) {
  Node node = 0;
  for (const Mealy::Input input : test) node = make_child(node, input);
  budget_.spend_on(test.size());
}

std::size_t Evidence::take_end(Node node) {
  const std::size_t test = ends_[node].back();
  ends_[node].pop_back();
  return test;
}

/// Searches backwards over verified transitions for a test's end that is at most `max_cost` steps
/// away. If there is none, it starts a new test.
std::size_t Evidence::bring_a_test_to(Mealy::State state, std::int64_t max_cost) {
  seen_.clear();
  seen_.insert(state);
  std::size_t next = 0;
  for (std::int64_t distance = 1; distance <= max_cost && next < seen_.size(); ++distance) {
    for (const std::size_t level_end = seen_.size(); next < level_end; ++next) {
      const std::vector<Link>& links = entering_[seen_.members()[next]];
      budget_.spend_on(links.size());
      for (const auto [source, input] : links) {
        if (!seen_.insert(source)) continue;
        next_inputs_[source] = input;
        if (!ends_a_test(source)) continue;
        const std::size_t test = take_end(source);
        for (Mealy::State at = source; at != state; at = machine_.step(at, next_inputs_[at]).next)
          append(test, next_inputs_[at]);
        return test;
      }
    }
  }
  tests_.emplace_back();
  for (Mealy::State at = state; at != 0; at = parents_[at].state)
    append(tests_.size() - 1, parents_[at].input);
  std::ranges::reverse(tests_.back());
  return tests_.size() - 1;
}

void Evidence::append(std::size_t test, Mealy::Input input) {
  check_suite_size(++step_count_, budget_);
  tests_[test].push_back(input);
}

Evidence::Node Evidence::make_child(Node node, Mealy::Input input) {
  if (child(node, input) != none) return child(node, input);
  if (free_nodes_.empty()) {
    if (children_.size() * sizeof(Node) > budget_.memory_limit() / 3) budget_.exceed_memory();
    free_nodes_.push_back(static_cast<Node>(ends_.size()));
    children_.resize(children_.size() + machine_.input_count, none);
    ends_.emplace_back();
    is_identified_.push_back(false);
  }
  attach(node, input, free_nodes_.back());
  free_nodes_.pop_back();
  return child(node, input);
}

void Evidence::attach(Node node, Mealy::Input input, Node below) {
  children_[machine_.index(node, input)] = below;
  if (is_core(node)) begun_.push_back({node, input});
}

void Evidence::link(Mealy::State state, Mealy::Input input) {
  const Mealy::State next = machine_.step(state, input).next;
  children_[machine_.index(state, input)] = next;
  --unverified_counts_[state];
  if (std::ranges::find(leaving_[state], next) != leaving_[state].end()) return;
  leaving_[state].push_back(next);
  entering_[next].push_back({state, input});
}

/// Folds the tree below the transition into the core node that it is now known to reach.
void Evidence::verify(Mealy::State state, Mealy::Input input) {
  std::vector<std::pair<Node, Node>> pending{
      {child(state, input), machine_.step(state, input).next}};
  link(state, input);
  while (!pending.empty()) {
    const auto [from, into] = pending.back();
    pending.pop_back();
    for (const Mealy::Input next : machine_.inputs()) {
      const Node below = std::exchange(children_[machine_.index(from, next)], none);
      if (below == none) continue;
      if (child(into, next) == none) {
        attach(into, next, below);
      } else {
        pending.emplace_back(below, child(into, next));
      }
    }
    while (ends_a_test(from)) ends_[into].push_back(take_end(from));
    if (is_identified_[from]) set_identified(into);
    is_identified_[from] = false;
    free_nodes_.push_back(from);
    budget_.spend_on(machine_.input_count);
  }
}

std::optional<Evidence::Address> Evidence::next_transition(bool newest_first) {
  // Verifying a begun transition frees the tests that end below it.
  while (!begun_.empty()) {
    const Link link = newest_first ? begun_.back() : begun_.front();
    newest_first ? begun_.pop_back() : begun_.pop_front();
    if (!is_core(child(link.state, link.input))) return Address{link.state, {link.input}};
  }
  std::vector<Mealy::State> starts;
  for (const Mealy::State state : machine_.states()) {
    if (ends_a_test(state)) starts.push_back(state);
  }
  std::ranges::stable_sort(starts, std::greater(),
                           [&](Mealy::State state) { return ends_[state].size(); });
  budget_.spend_on(core_size_);
  seen_.clear();
  for (const Mealy::State state : starts) seen_.insert(state);
  for (std::size_t next = 0; next < seen_.size() || seen_.insert(0); ++next) {
    const Mealy::State state = seen_.members()[next];
    if (unverified_counts_[state] > 0) {
      Mealy::Input input = 0;
      while (is_core(child(state, input))) ++input;
      return Address{state, {input}};
    }
    for (const Mealy::State target : leaving_[state]) seen_.insert(target);
    budget_.spend_on(leaving_[state].size());
  }
  return std::nullopt;
}

}  // namespace sogtest
