#include "plan/complete_plan.h"

#include <fmt/core.h>

#include "complete/complete_suite.h"
#include "plan/selection.h"
#include "support/errors.h"

namespace sogtest {
namespace {

void refuse_partial_suites(const PlanOptions& options) {
  const auto refuse_if = [](bool is_given, const char* option) {
    if (is_given)
      throw InputError(fmt::format(
          "{} does not go with --coverage complete, whose guarantee needs every test", option));
  };
  refuse_if(!options.target.empty(), "--target");
  refuse_if(!options.exclude.empty(), "--exclude");
  refuse_if(!options.reach.empty(), "--reach");
  refuse_if(options.max_length.has_value(), "--max-length");
}

Path path_of(const Word& test, const GraphMachine& read, const Graph& graph) {
  Path path;
  Mealy::State state = 0;
  for (const Mealy::Input input : test) {
    path.push_back(graph[read.arcs[read.machine.index(state, input)]].transition);
    state = read.machine.step(state, input).next;
  }
  return path;
}

Word word_of(const Path& path, const GraphMachine& read, const Graph& graph) {
  Word test;
  Mealy::State state = 0;
  for (const TransitionId transition : path) {
    Mealy::Input input = 0;
    while (graph[read.arcs[read.machine.index(state, input)]].transition != transition) ++input;
    test.push_back(input);
    state = read.machine.step(state, input).next;
  }
  return test;
}

}  // namespace

Plan plan_complete_suite(const Model& model, const Actions& actions, const PlanOptions& options,
                         Budget& budget) {
  refuse_partial_suites(options);
  const std::vector<TransitionId> avoided = select_transitions(model, "--avoid", options.avoid);
  const Unfolding unfolding = unfold(model, budget, SIZE_MAX, avoided);
  if (const auto reason = why_not_mealy(model, actions, unfolding)) {
    throw InputError(
        "--coverage complete needs a deterministic Mealy machine that specifies every input, but " +
        *reason);
  }
  const Graph& graph = unfolding.graph;
  const GraphMachine read = read_as_mealy(model, actions, graph);
  const Minimised minimal = minimise(read.machine, budget);

  Plan plan;
  CompleteSuite suite{.is_verified = std::vector<bool>(minimal.machine.steps.size())};
  try {
    Random random(options.seed);
    CompleteOptions wishes{options.extra_states, options.reset_cost, options.effort};
    for (const Path& path : options.given) wishes.given.push_back(word_of(path, read, graph));
    find_complete_suite(minimal.machine, wishes, budget, random, suite);
  } catch (const LimitReached& limit) {
    plan.coverage.limits.emplace_back(limit.what());
  }
  for (const Word& test : suite.tests) plan.paths.push_back(path_of(test, read, graph));

  TransitionSet reachable(model.transition_count());
  TransitionSet open(model.transition_count());
  for (const Mealy::State state : read.machine.states()) {
    for (const Mealy::Input input : read.machine.inputs()) {
      const TransitionId t = graph[read.arcs[read.machine.index(state, input)]].transition;
      reachable.insert(t);
      if (!suite.is_verified[minimal.machine.index(minimal.state_of[state], input)]) open.insert(t);
    }
  }
  for (const TransitionId t : model.transitions()) {
    if (open.contains(t)) {
      plan.coverage.unknown.push_back(model.id(t));
    } else if (reachable.contains(t)) {
      ++plan.coverage.covered;
    } else if (!std::ranges::binary_search(avoided, t)) {
      plan.coverage.dead.push_back(unreachable_target(model.id(t), options));
    }
  }
  if (open.empty()) {
    plan.coverage.max_states = minimal.machine.state_count() + options.extra_states;
    plan.lower_bound = static_cast<Cost>(minimal.machine.steps.size()) + options.reset_cost;
  }
  return plan;
}

}  // namespace sogtest
