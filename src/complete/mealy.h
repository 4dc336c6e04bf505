#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/unfold.h"
#include "model/action.h"

namespace sogtest {

/// A deterministic Mealy machine that has a transition for every input in every state. State 0 is
/// initial, and no state is further from it than a higher one.
struct Mealy {
  using State = std::uint32_t;
  using Input = std::uint32_t;
  struct Step {
    State next;
    std::uint32_t output;
  };

  std::size_t input_count = 0;
  std::vector<Step> steps;

  std::size_t state_count() const { return steps.size() / input_count; }
  std::size_t index(State state, Input input) const { return state * input_count + input; }
  const Step& step(State state, Input input) const { return steps[index(state, input)]; }
  IdRange<State> states() const { return IdRange<State>(state_count()); }
  IdRange<Input> inputs() const { return IdRange<Input>(input_count); }

  State after(State state, std::span<const Input> word) const {
    for (const Input input : word) state = step(state, input).next;
    return state;
  }
};

using Word = std::vector<Mealy::Input>;

/// Why the unfolded model is not such a machine, if it is not.
std::optional<std::string> why_not_mealy(const Model& model, const Actions& actions,
                                         const Unfolding& unfolding);

/// A graph read as a machine, whose states are its nodes.
struct GraphMachine {
  Mealy machine;
  std::vector<ArcId> arcs;  ///< For each step of the machine.
};
GraphMachine read_as_mealy(const Model& model, const Actions& actions, const Graph& graph);

struct Minimised {
  Mealy machine;
  std::vector<Mealy::State> state_of;  ///< For each state of the original.
};
Minimised minimise(const Mealy& machine, Budget& budget);

}  // namespace sogtest
