#include "complete/mealy.h"

#include <map>

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {
namespace {

using Alphabet = std::map<std::string_view, std::uint32_t>;

std::uint32_t number_in(Alphabet& alphabet, std::string_view symbol) {
  return alphabet.try_emplace(symbol, alphabet.size()).first->second;
}

}  // namespace

std::optional<std::string> why_not_mealy(const Model& model, const Actions& actions,
                                         const Unfolding& unfolding) {
  const Graph& graph = unfolding.graph;
  Alphabet inputs;
  for (const ArcId arc : graph.arcs()) {
    const LabelId label = model.label(graph[arc].transition);
    if (!actions[label].send || !actions[label].expect) {
      return fmt::format("the label {} is not an input with its output",
                         quote(model.labels()[label]));
    }
    number_in(inputs, *actions[label].send);
  }
  if (!graph.is_whole()) return why_cut(graph);
  if (inputs.empty()) return "the initial state has no transition";
  for (const NodeId node : graph.nodes()) {
    std::vector<bool> is_specified(inputs.size());
    for (const ArcId arc : graph.leaving(node)) {
      const std::string& input = *actions[model.label(graph[arc].transition)].send;
      if (is_specified[inputs[input]]) {
        return fmt::format("it is nondeterministic: state {} has two transitions for the input {}",
                           quote(unfolding.name(node)), quote(input));
      }
      is_specified[inputs[input]] = true;
    }
    for (const auto& [input, number] : inputs) {
      if (is_specified[number]) continue;
      return fmt::format("it is partial: state {} has no transition for the input {}",
                         quote(unfolding.name(node)), quote(input));
    }
  }
  return std::nullopt;
}

GraphMachine read_as_mealy(const Model& model, const Actions& actions, const Graph& graph) {
  GraphMachine result{
      {graph.arc_count() / graph.node_count(), std::vector<Mealy::Step>(graph.arc_count())},
      std::vector<ArcId>(graph.arc_count())};
  Alphabet inputs;
  Alphabet outputs;
  for (const ArcId arc : graph.arcs()) {
    const Action& action = actions[model.label(graph[arc].transition)];
    const std::size_t index = result.machine.index(static_cast<Mealy::State>(graph[arc].source),
                                                   number_in(inputs, action.send.value()));
    result.machine.steps[index] = {static_cast<Mealy::State>(graph[arc].target),
                                   number_in(outputs, action.expect.value())};
    result.arcs[index] = arc;
  }
  return result;
}

/// Moore's refinement: states stay together while their outputs and their successors' blocks agree.
Minimised minimise(const Mealy& machine, Budget& budget) {
  std::vector<Mealy::State> block(machine.state_count());
  for (std::size_t block_count = 1;;) {
    std::map<std::vector<std::uint32_t>, Mealy::State> blocks;
    std::vector<Mealy::State> refined;
    Mealy quotient{machine.input_count};
    for (const Mealy::State state : machine.states()) {
      std::vector<std::uint32_t> signature;
      for (const Mealy::Input input : machine.inputs()) {
        signature.insert(signature.end(), {block[machine.step(state, input).next],
                                           machine.step(state, input).output});
      }
      const auto [entry, is_new] = blocks.try_emplace(signature, blocks.size());
      refined.push_back(entry->second);
      for (std::size_t i = 0; is_new && i < signature.size(); i += 2)
        quotient.steps.push_back({signature[i], signature[i + 1]});
      budget.spend_on(20 + 2 * signature.size());
    }
    // Blocks are numbered by their first state, so the same blocks have the same numbers.
    if (std::exchange(block_count, blocks.size()) == blocks.size())
      return {std::move(quotient), std::move(block)};
    block = std::move(refined);
  }
}

}  // namespace sogtest
