#include "plan/graph_plan.h"

#include <fmt/core.h>

#include "plan/graph_targets.h"
#include "plan/selection.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// If the time runs out, some is left to tour a smaller part.
constexpr double time_share_for_unfolding = 0.7;

/// The automaton without scripts, and with shared states merged: it allows all that the real one
/// does.
Automaton outline_of(const Automaton& automaton) {
  AutomatonDrawing drawing = automaton.drawing();
  drawing.setup.clear();
  drawing.initial = automaton.hub(drawing.initial);
  for (State& state : drawing.states) state.details = {};
  for (Edge& edge : drawing.edges)
    edge = {automaton.hub(edge.source), edge.label, automaton.hub(edge.target)};
  return Automaton(std::move(drawing));
}

class GraphPlanner {
 public:
  GraphPlanner(const Model& model, const Actions& actions, const PlanOptions& options,
               Budget& budget)
      : model_(model),
        automaton_(dynamic_cast<const Automaton*>(&model)),
        actions_(actions),
        options_(options),
        budget_(budget),
        avoided_(select_transitions(model, "--avoid", options.avoid)) {}

  Plan run() && {
    if (automaton_ == nullptr) unfold_net();
    state_targets();
    Cover best;
    try {
      if (automaton_ != nullptr) unfold_automaton();
      const Goals goals = within_length_limit();
      const Cost least_cost = least_cost_in_outline(goals);
      plan_.lower_bound = least_cost;
      Random random(options_.seed);
      cover(graph(), goals,
            {options_.reset_cost, options_.max_length.value_or(SIZE_MAX), options_.effort,
             least_cost},
            budget_, random, best);
    } catch (const LimitReached& limit) {
      plan_.coverage.limits.emplace_back(limit.what());
    }
    if (unfolding_.graph.is_whole())
      plan_.lower_bound = std::max(plan_.lower_bound, best.lower_bound);
    if (best.routes.empty()) plan_.lower_bound = 0;
    for (const Route& route : best.routes) plan_.paths.push_back(graph().path_of(route));
    account_for_targets(best.routes);
    return std::move(plan_);
  }

 private:
  /// One `--reach`: a drawn state, or else a deadlock.
  struct Reach {
    std::string name;
    std::optional<StateId> state;
  };

  const Graph& graph() const { return line_ ? *line_ : unfolding_.graph; }
  GoalId reach_goal(std::size_t reach) const { return static_cast<GoalId>(targets_.count + reach); }

  /// A net's targets come from its states, so with no end to those, it takes the nearest few.
  void unfold_net() {
    if (!options_.reach.empty())
      throw InputError("--reach does not go with --coverage inputs on a net");
    const std::optional<std::string> cause = try_to_unfold_whole();
    budget_.allow_time_share(1);
    if (!cause) return;
    plan_.coverage.limits.push_back(
        fmt::format("{}; only the nearest {} are covered", *cause, nearest_states));
    unfolding_ = unfold(model_, budget_, nearest_states, avoided_);
  }

  /// Returns why it could not.
  std::optional<std::string> try_to_unfold_whole() {
    budget_.allow_time_share(time_share_for_unfolding);
    try {
      unfolding_ = unfold(model_, budget_, SIZE_MAX, avoided_);
    } catch (const TimeLimitReached& limit) {
      return fmt::format("{} while listing states", limit.what());
    }
    if (unfolding_.graph.is_whole()) return std::nullopt;
    return why_cut(unfolding_.graph);
  }

  void state_targets() {
    targets_ = automaton_ != nullptr ? automaton_targets(*automaton_, actions_, options_.criterion)
                                     : input_targets(model_, actions_, unfolding_);
    if (targets_.count > budget_.memory_limit() / 100) budget_.exceed_memory();
    is_wanted_ =
        options_.criterion == Criterion::transitions
            ? wanted_transitions(model_, options_)
            : wanted_targets(
                  targets_.count,
                  [&](std::size_t i) { return targets_.name(static_cast<GoalId>(i)); }, options_);
    for (const std::string& text : options_.reach) add_reach(text);
    is_wanted_.resize(targets_.count + reaches_.size(), true);
    if (automaton_ == nullptr) goals_ = goals_on(unfolding_, graph(), false);
  }

  void add_reach(const std::string& text) {
    if (targets_.spans_two_steps)
      throw InputError("--reach does not go with --coverage pairs on an automaton");
    const std::optional<StateId> state = state_to_reach(*automaton_, text);
    Reach reach{"reach " + (state ? automaton_->state(*state).id : "deadlock"), state};
    if (std::ranges::find(reaches_, reach.name, &Reach::name) == reaches_.end())
      reaches_.push_back(std::move(reach));
  }

  /// In the outline, any state may be a deadlock, as it has no guards.
  Goals goals_on(const Unfolding& unfolding, const Graph& graph, bool is_outline) const {
    Goals goals{is_wanted_.size()};
    const auto add_reaches = [&](NodeId node, std::vector<GoalId>& met) {
      for (std::size_t i = 0; i < reaches_.size(); ++i) {
        const std::optional<StateId> state = reaches_[i].state;
        const bool is_met =
            state ? automaton_->hub(state_at(*automaton_, graph, node)) == automaton_->hub(*state)
                  : is_outline || std::ranges::binary_search(unfolding.deadlocks, node);
        if (is_met) met.push_back(reach_goal(i));
      }
      std::erase_if(met, [&](GoalId goal) { return !is_wanted_[index_of(goal)]; });
    };
    goals.at_root = targets_.at_root;
    add_reaches(root, goals.at_root);
    std::vector<GoalId> met;
    for (const ArcId arc : graph.arcs()) {
      met.clear();
      targets_.met_by(graph, arc, met);
      add_reaches(graph[arc].target, met);
      for (const GoalId goal : met) goals.arcs.emplace_back(goal, arc);
    }
    return goals;
  }

  static IdSet<GoalId> possible_in(const Goals& goals) {
    IdSet<GoalId> possible(goals.count, goals.at_root);
    for (const auto& entry : goals.arcs) possible.insert(entry.first);
    return possible;
  }

  void unfold_automaton() {
    if (!automaton_->is_plain()) {
      const Automaton outline = outline_of(*automaton_);
      Unfolding unfolding = unfold(outline, budget_, SIZE_MAX, avoided_);
      if (!unfolding.graph.is_whole()) budget_.exceed_memory();
      outline_ = targets_.spans_two_steps ? line_graph(unfolding.graph, budget_) : unfolding.graph;
      outline_goals_ = goals_on(unfolding, outline_, true);
      possible_ = possible_in(outline_goals_);
    }
    if (automaton_->has_scripts()) {
      unfold_in_stages();
    } else if (!unfold_up_to(SIZE_MAX)) {
      budget_.exceed_memory();
    }
  }

  /// Counters may make the states endless, so it lists more only while a target may lie further on.
  void unfold_in_stages() {
    const std::size_t first_size = 256 + 4 * model_.transition_count();
    std::size_t useful_size = first_size;
    std::size_t most_in_sight = 0;
    budget_.allow_time_share(time_share_for_unfolding);
    try {
      for (std::size_t size = first_size;; size *= 4) {
        if (unfold_up_to(size)) return budget_.allow_time_share(1);
        const std::size_t in_sight = possible_in(goals_).size();
        if (std::exchange(most_in_sight, in_sight) < in_sight) useful_size = size;
        if (index_of(unfolding_.graph.next_to_expand()) < size) break;
      }
      plan_.coverage.limits.push_back(why_cut(unfolding_.graph));
    } catch (const LimitReached& limit) {
      plan_.coverage.limits.emplace_back(limit.what());
    }
    budget_.allow_time_share(1);
    // A search that went far in vain must not burden the tour.
    unfold_up_to(useful_size);
  }

  /// Returns whether every goal that is possible is now in sight.
  bool unfold_up_to(std::size_t size) {
    unfolding_ = unfold(merged_ ? *merged_ : model_, budget_, size, avoided_);
    if (targets_.spans_two_steps) line_ = line_graph(unfolding_.graph, budget_);
    goals_ = goals_on(unfolding_, graph(), false);
    if (unfolding_.graph.is_whole()) possible_ = possible_in(goals_);
    return possible_ && possible_in(goals_).size() == possible_->size();
  }

  Goals within_length_limit() {
    Goals goals = goals_;
    if (!options_.max_length) return goals;
    std::erase_if(goals.arcs, [&](const auto& entry) {
      return graph().depth(graph()[entry.second].source) >= *options_.max_length;
    });
    if (possible_in(goals).size() < possible_in(goals_).size()) {
      plan_.coverage.limits.push_back(
          fmt::format("some targets can be reached, but by no test of at most {}",
                      count_of(*options_.max_length, "step")));
    }
    return goals;
  }

  Cost least_cost_in_outline(const Goals& goals) {
    const IdSet<GoalId> covered = possible_in(goals);
    std::erase_if(outline_goals_.arcs,
                  [&](const auto& entry) { return !covered.contains(entry.first); });
    std::erase_if(outline_goals_.at_root, [&](GoalId goal) { return !covered.contains(goal); });
    return least_cost_to_cover(outline_, outline_goals_, options_.reset_cost, budget_);
  }

  /// Counts from the routes themselves, whatever the search meant to cover.
  void account_for_targets(const std::vector<Route>& routes) {
    IdSet<GoalId> covered(is_wanted_.size());
    IdSet<ArcId> taken(graph().arc_count());
    for (const Route& route : routes) {
      for (const ArcId arc : route) taken.insert(arc);
    }
    if (!routes.empty()) {
      for (const GoalId goal : goals_.at_root) covered.insert(goal);
      for (const auto& [goal, arc] : goals_.arcs) {
        if (taken.contains(arc)) covered.insert(goal);
      }
    }
    plan_.coverage.covered = covered.size();
    for (const GoalId goal : IdRange<GoalId>(is_wanted_.size())) {
      if (!is_wanted_[index_of(goal)] || covered.contains(goal)) continue;
      std::string name = index_of(goal) < targets_.count
                             ? targets_.name(goal)
                             : reaches_[index_of(goal) - targets_.count].name;
      if (possible_ && !possible_->contains(goal)) {
        plan_.coverage.dead.push_back(unreachable_target(std::move(name), options_));
      } else {
        plan_.coverage.unknown.push_back(std::move(name));
      }
    }
  }

  const Model& model_;
  const Automaton* automaton_;
  std::optional<Automaton> merged_ = with_shared_states_merged(model_);
  const Actions& actions_;
  const PlanOptions& options_;
  Budget& budget_;
  std::vector<TransitionId> avoided_;
  GraphTargets targets_;
  std::vector<Reach> reaches_;
  std::vector<bool> is_wanted_;  ///< For each target, and then each reach.
  Unfolding unfolding_;
  std::optional<Graph> line_;
  Goals goals_;
  Graph outline_;
  Goals outline_goals_;
  /// If known, the goals outside this set are dead.
  std::optional<IdSet<GoalId>> possible_;
  Plan plan_;
};

}  // namespace

Plan plan_on_graph(const Model& model, const Actions& actions, const PlanOptions& options,
                   Budget& budget) {
  return GraphPlanner(model, actions, options, budget).run();
}

}  // namespace sogtest
