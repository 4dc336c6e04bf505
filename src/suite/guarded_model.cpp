#include "suite/guarded_model.h"

#include <algorithm>

#include <re2/re2.h>

#include "model/automaton.h"
#include "model/petri_net.h"
#include "model/state_machine_net.h"
#include "plan/selection.h"
#include "suite/unset_values.h"

namespace sogtest {
namespace {

std::string flag_name(const std::string& variable) {
  return "${" + variable + "}";
}

constexpr const char* twin_mark = " ${unguarded}";

/// Adds an unguarded copy of each step that needs a flag.
template <class Step>
void add_twins(PerTransition<Step>& steps, const ValueFlow& flow) {
  for (const TransitionId t : steps.ids()) {
    if (!flow.role(t).needs.empty()) steps[steps.add(steps[t])].id += twin_mark;
  }
}

NetDrawing guarded(NetDrawing net, const ValueFlow& flow, bool has_twins) {
  const IdRange<TransitionId> transitions = net.transitions.ids();
  if (has_twins) add_twins(net.transitions, flow);
  std::vector<PlaceId> flags;
  for (const std::string& name : flow.names()) flags.push_back(net.places.add({flag_name(name)}));
  for (const TransitionId t : transitions) {
    std::vector<Arc>& arcs = net.transitions[t].arcs;
    const ValueFlow::Role& role = flow.role(t);
    for (const std::size_t name : role.needs) arcs.push_back({ArcKind::read, flags[name]});
    for (const std::size_t name : role.gives) {
      if (role.needs.contains(name)) continue;
      arcs.insert(arcs.end(), {{ArcKind::reset, flags[name]}, {ArcKind::give, flags[name]}});
    }
  }
  return net;
}

/// A flag starts out unset, and a guard that reads an unset variable does not hold.
AutomatonDrawing guarded(AutomatonDrawing automaton, const ValueFlow& flow, bool has_twins) {
  using Op = Script::Op;
  const IdRange<TransitionId> edges = automaton.edges.ids();
  if (has_twins) add_twins(automaton.edges, flow);
  std::vector<std::int64_t> flags;
  for (const std::string& name : flow.names()) {
    flags.push_back(std::ssize(automaton.variables));
    automaton.variables.push_back(flag_name(name));
  }
  for (const TransitionId t : edges) {
    Details details = *automaton.edges[t].details;
    const auto add = [&](Script& script, std::size_t name,
                         std::initializer_list<Script::Instruction> code) {
      script.text += flag_name(flow.names()[name]);
      script.code.insert(script.code.end(), code);
    };
    for (const std::size_t name : flow.role(t).needs)
      add(details.guard, name, {{Op::load, flags[name]}, {Op::require}});
    for (const std::size_t name : flow.role(t).gives)
      add(details.action, name, {{Op::push, boolean_value(true)}, {Op::store, flags[name]}});
    automaton.edges[t].details = OptionalDetails(std::move(details));
  }
  return automaton;
}

std::shared_ptr<const Model> guarded(const Model& model, const ValueFlow& flow, bool as_net,
                                     bool has_twins) {
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model))
    return std::make_shared<PetriNet>(guarded(net->drawing(), flow, has_twins));
  const auto& automaton = dynamic_cast<const Automaton&>(model);
  if (as_net)
    return std::make_shared<PetriNet>(guarded(state_machine_net(automaton), flow, has_twins));
  return std::make_shared<Automaton>(guarded(automaton.drawing(), flow, has_twins));
}

}  // namespace

std::shared_ptr<const Model> guarded_model(const Specification& specification) {
  const ValueFlow flow(specification);
  return flow.names().empty() ? specification.model
                              : guarded(*specification.model, flow, false, false);
}

GuardedProblem guarded_problem(const Specification& specification, PlanOptions options) {
  // An avoided transition never fires, but a state that enables it is no deadlock.
  const bool has_twins = std::ranges::any_of(options.reach, is_deadlock);
  const ValueFlow flow(specification);
  if (has_twins) options.avoid.push_back(".*" + RE2::QuoteMeta(twin_mark));
  return {guarded(*specification.model, flow, options.asks_for_sog(), has_twins),
          std::move(options)};
}

}  // namespace sogtest
