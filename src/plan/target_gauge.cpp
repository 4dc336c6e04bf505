#include "plan/target_gauge.h"

#include <algorithm>

#include "model/net_execution.h"
#include "model/state_machine_net.h"
#include "plan/condition.h"
#include "plan/graph_targets.h"
#include "plan/net_targets.h"
#include "plan/selection.h"

namespace sogtest {
namespace {

/// Every target but a transition or a deadlock is a probe, as it is for the planner.
class NetGauge final : public TargetGauge {
 public:
  NetGauge(PetriNet model, const PlanOptions& options, const Budget& budget)
      : model_(std::move(model)), covers_transitions_(options.criterion == Criterion::transitions) {
    if (options.criterion == Criterion::states) targets_ = place_targets(model_);
    if (options.criterion == Criterion::pairs) targets_ = pair_targets(model_, budget);
    for (const std::string& condition : options.reach) {
      wants_deadlock_ |= is_deadlock(condition);
      if (is_deadlock(condition) || std::ranges::count(reaches_, condition) > 0) continue;
      reaches_.push_back(condition);
      targets_.guards.push_back(parse_condition(model_, condition));
    }
    if (wants_deadlock_) reaches_.emplace_back("deadlock");
    probed_ = (targets_.observed ? *targets_.observed : model_).net().extended(targets_.guards);
    run_.emplace(*probed_);
  }

  std::size_t count() const override {
    return covers_transitions_ ? model_.transition_count() : targets_.names.size();
  }

  void follow(const Path& path, const Meet& meet) override {
    const std::size_t first_target = covers_transitions_ ? 0 : model_.transition_count();
    const auto meet_probes = [&](std::span<const TransitionId> candidates, std::size_t steps) {
      for (const TransitionId t : candidates) {
        if (is_probe(t) && run_->is_enabled(t)) meet(index_of(t) - first_target, steps);
      }
    };
    run_->restart();
    meet_probes(run_->enabled(), 0);
    for (std::size_t step = 0; step < path.size(); ++step) {
      run_->fire(path[step]);
      if (covers_transitions_) meet(index_of(path[step]), step + 1);
      meet_probes(run_->newly_enabled(), step + 1);
    }
    if (wants_deadlock_ &&
        std::ranges::all_of(run_->enabled(), [&](auto t) { return is_probe(t); }))
      meet(count() + reaches_.size() - 1, path.size());
  }

 private:
  bool is_probe(TransitionId t) const { return index_of(t) >= model_.transition_count(); }

  std::string criterion_name(std::size_t target) const override {
    return covers_transitions_ ? model_.id(static_cast<TransitionId>(target))
                               : targets_.names[target];
  }

  PetriNet model_;
  bool covers_transitions_;
  bool wants_deadlock_ = false;
  NetTargets targets_;
  std::optional<Net> probed_;
  std::optional<NetExecution> run_;
};

class GraphGauge : public TargetGauge {
 public:
  std::size_t count() const override { return targets_.count; }

 protected:
  std::string criterion_name(std::size_t target) const override {
    return targets_.name(static_cast<GoalId>(target));
  }

  void take(const Graph& graph, ArcId arc, std::size_t steps, const Meet& meet) {
    met_.clear();
    targets_.met_by(graph, arc, met_);
    for (const GoalId goal : met_) meet(index_of(goal), steps);
  }

  GraphTargets targets_;

 private:
  std::vector<GoalId> met_;
};

/// An automaton's targets depend only on the edges taken, so a path can stand in for the unfolding.
class AutomatonGauge final : public GraphGauge {
 public:
  AutomatonGauge(const Automaton& automaton, const Actions& actions, const PlanOptions& options)
      : automaton_(automaton), run_(automaton.start()) {
    targets_ = automaton_targets(automaton, actions, options.criterion);
    for (const std::string& text : options.reach) {
      const std::optional<StateId> state = state_to_reach(automaton, text);
      if (std::ranges::count(states_, state) > 0) continue;
      states_.push_back(state);
      reaches_.push_back(state ? automaton.state(*state).id : "deadlock");
    }
  }

  void follow(const Path& path, const Meet& meet) override {
    for (const GoalId goal : targets_.at_root) meet(index_of(goal), 0);
    run_->restart();
    meet_reaches(automaton_.drawing().initial, 0, meet);
    Graph chain;
    for (std::size_t step = 0; step < path.size(); ++step) {
      chain.add_arc(path[step], static_cast<NodeId>(step + 1));
      chain.close_node();
      take(chain, static_cast<ArcId>(step), step + 1, meet);
      run_->fire(path[step]);
      meet_reaches(automaton_.edge(path[step]).target, step + 1, meet);
    }
  }

 private:
  void meet_reaches(StateId here, std::size_t steps, const Meet& meet) const {
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const std::optional<StateId> state = states_[i];
      if (state ? automaton_.hub(*state) == automaton_.hub(here) : run_->enabled().empty())
        meet(count() + i, steps);
    }
  }

  const Automaton& automaton_;
  std::unique_ptr<Execution> run_;
  std::vector<std::optional<StateId>> states_;  ///< For each reach; none for a deadlock.
};

class NetInputGauge final : public GraphGauge {
 public:
  NetInputGauge(const Model& model, const Actions& actions, const PlanOptions& options,
                Budget& budget) {
    const std::vector<TransitionId> avoided = select_transitions(model, "--avoid", options.avoid);
    unfolding_ = unfold(model, budget, SIZE_MAX, avoided);
    if (!unfolding_.graph.is_whole()) unfolding_ = unfold(model, budget, nearest_states, avoided);
    targets_ = input_targets(model, actions, unfolding_);
  }

  void follow(const Path& path, const Meet& meet) override {
    const Graph& graph = unfolding_.graph;
    NodeId node = root;
    for (std::size_t step = 0; step < path.size() && graph.is_expanded(node); ++step) {
      auto arc = graph.leaving(node).begin();
      while (graph[*arc].transition != path[step]) ++arc;
      take(graph, *arc, step + 1, meet);
      node = graph[*arc].target;
    }
  }

 private:
  Unfolding unfolding_;
};

}  // namespace

std::unique_ptr<TargetGauge> make_gauge(const Model& model, const Actions& actions,
                                        const PlanOptions& options, Budget& budget) {
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model)) {
    if (options.criterion == Criterion::inputs)
      return std::make_unique<NetInputGauge>(model, actions, options, budget);
    return std::make_unique<NetGauge>(*net, options, budget);
  }
  const auto& automaton = dynamic_cast<const Automaton&>(model);
  if (options.asks_for_sog())
    return std::make_unique<NetGauge>(PetriNet(state_machine_net(automaton)), options, budget);
  return std::make_unique<AutomatonGauge>(automaton, actions, options);
}

}  // namespace sogtest
