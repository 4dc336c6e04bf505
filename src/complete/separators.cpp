#include "complete/separators.h"

#include <deque>

namespace sogtest {

Separators::Separators(const Mealy& machine, Budget& budget)
    : machine_(&machine), state_count_(machine.state_count()) {
  constexpr std::size_t bytes_for_a_pair = 8;
  if (state_count_ * state_count_ > budget.memory_limit() / bytes_for_a_pair)
    budget.exceed_memory();
  lengths_.resize(state_count_ * state_count_);
  std::deque<std::pair<Mealy::State, Mealy::State>> queue;
  const auto settle = [&](Mealy::State a, Mealy::State b, std::uint32_t steps) {
    if (length(a, b) != 0) return;
    lengths_[a * state_count_ + b] = lengths_[b * state_count_ + a] = steps;
    queue.emplace_back(a, b);
  };

  IdLists<std::size_t, Mealy::State>::Entries entries;
  for (const Mealy::State a : machine.states()) {
    for (const Mealy::Input input : machine.inputs()) {
      entries.emplace_back(machine.index(machine.step(a, input).next, input), a);
      for (Mealy::State b = 0; b < a; ++b) {
        if (machine.step(a, input).output != machine.step(b, input).output) settle(a, b, 1);
      }
      budget.spend(a);
    }
  }
  const IdLists<std::size_t, Mealy::State> sources(machine.steps.size(), entries);
  for (; !queue.empty(); queue.pop_front()) {
    const auto [a, b] = queue.front();
    for (const Mealy::Input input : machine.inputs()) {
      for (const Mealy::State before_a : sources[machine.index(a, input)]) {
        for (const Mealy::State before_b : sources[machine.index(b, input)])
          settle(before_a, before_b, length(a, b) + 1);
      }
    }
    budget.spend_on(2 * machine.input_count);
  }
}

Word Separators::word(Mealy::State a, Mealy::State b) const {
  const auto is_best = [&](Mealy::Input input) {
    const Mealy::Step from_a = machine_->step(a, input);
    const Mealy::Step from_b = machine_->step(b, input);
    return from_a.output != from_b.output ||
           (from_a.next != from_b.next && length(from_a.next, from_b.next) < length(a, b));
  };
  Word word(length(a, b));
  for (Mealy::Input& input : word) {
    while (!is_best(input)) ++input;
    a = machine_->step(a, input).next;
    b = machine_->step(b, input).next;
  }
  return word;
}

}  // namespace sogtest
