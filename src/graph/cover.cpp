#include "graph/cover.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "graph/memory.h"
#include "graph/postman.h"

namespace sogtest {
namespace {

/// Once one arc is chosen for each goal, the rest is a postman's problem. Where goals leave no
/// choice, that settles it; otherwise this searches among the choices.
class Coverer {
 public:
  Coverer(const Graph& graph, const Goals& goals, const CoverOptions& options, Budget& budget)
      : graph_(graph),
        options_(options),
        budget_(budget),
        goal_count_(goals.count),
        needs_a_test_(!goals.at_root.empty()) {
    const IdSet<GoalId> at_root(goals.count, goals.at_root);
    Goals::Arcs arcs = goals.arcs;
    std::erase_if(arcs, [&](const auto& entry) { return at_root.contains(entry.first); });
    arcs_of_ = {goals.count, arcs};
    IdLists<ArcId, GoalId>::Entries by_arc;
    for (const auto& [goal, arc] : arcs) by_arc.emplace_back(arc, goal);
    goals_of_ = {graph.arc_count(), by_arc};
    for (const GoalId goal : IdRange<GoalId>(goals.count)) {
      if (!arcs_of_[goal].empty()) goals_.push_back(goal);
      if (arcs_of_[goal].size() == 1) forced_.push_back(arcs_of_[goal][0]);
    }
  }

  std::int64_t lower_bound() {
    if (goals_.empty()) return needs_a_test_ ? options_.reset_cost : 0;
    std::size_t most_at_once = 1;
    for (const ArcId arc : graph_.arcs())
      most_at_once = std::max(most_at_once, goals_of_[arc].size());
    std::size_t steps = (goals_.size() + most_at_once - 1) / most_at_once;
    for (const GoalId goal : goals_)
      steps = std::max(steps, graph_.depth(graph_[nearest(goal)].source) + 1);
    forced_counts_ = cheapest_circulation(graph_, forced_, options_.reset_cost, budget_);
    return std::max(forced_counts_.cost, static_cast<std::int64_t>(steps) + options_.reset_cost);
  }

  void run(Random& random, Cover& best) {
    best.lower_bound = lower_bound();
    if (goals_.empty()) {
      best.routes.resize(needs_a_test_ ? 1 : 0);
      return;
    }
    if (forced_.size() == goals_.size()) {
      keep(postman_tour(graph_, forced_, std::move(forced_counts_), options_.reset_cost, budget_),
           best);
    } else {
      keep(tour(choose_arcs({}, random)), best);
    }
    const Allowance allowance(budget_, options_.effort * 4'000'000);
    const std::int64_t floor = std::max(best.lower_bound, options_.least_cost);
    for (std::int64_t round = 0;
         round < 40 * options_.effort && best_cost_ > floor && !allowance.is_spent(); ++round) {
      budget_.set_stage(fmt::format("shortening: cost {}, lower bound {}", best_cost_, floor));
      if (round % 4 != 0) {
        keep(tour(choose_arcs(best.routes, random)), best);
      } else if (auto routes = greedy_routes(allowance, random)) {
        keep(*routes, best);
        keep(tour(choose_arcs(*routes, random)), best);
      }
    }
  }

 private:
  ArcId nearest(GoalId goal) const { return std::ranges::min(arcs_of_[goal]); }
  IdSet<GoalId> all_goals() const { return {goal_count_, goals_}; }

  bool meets_any(ArcId arc, const IdSet<GoalId>& open) const {
    return std::ranges::any_of(goals_of_[arc], [&](GoalId goal) { return open.contains(goal); });
  }
  /// Whether the arc meets an open goal, which it then closes.
  bool take(ArcId arc, IdSet<GoalId>& open) const {
    const std::size_t before = open.size();
    for (const GoalId goal : goals_of_[arc]) open.erase(goal);
    return open.size() < before;
  }

  std::vector<Route> tour(const std::vector<ArcId>& required) {
    return postman_tour(graph_, required,
                        cheapest_circulation(graph_, required, options_.reset_cost, budget_),
                        options_.reset_cost, budget_);
  }

  /// An arc for each goal: at random among those that the routes take, or else the nearest.
  std::vector<ArcId> choose_arcs(const std::vector<Route>& routes, Random& random) const {
    std::vector<ArcId> offered;
    for (const Route& route : routes) offered.insert(offered.end(), route.begin(), route.end());
    if (!routes.empty() && random.one_in(2))
      offered.push_back(random.pick(arcs_of_[random.pick(goals_)]));
    random.shuffle(offered);
    offered.insert(offered.begin(), forced_.begin(), forced_.end());
    for (const GoalId goal : goals_) offered.push_back(nearest(goal));
    IdSet<GoalId> open = all_goals();
    std::vector<ArcId> chosen;
    for (const ArcId arc : offered) {
      if (take(arc, open)) chosen.push_back(arc);
    }
    return chosen;
  }

  /// A way of at most `max_steps` to an open goal, chosen at random among the shortest.
  Route way_to_a_goal(NodeId start, std::size_t max_steps, const IdSet<GoalId>& open,
                      Random& random) {
    seen_.clear();
    seen_.insert(start);
    std::vector<ArcId> found;
    for (std::size_t next = 0, steps = 0; found.empty() && next < seen_.size() && steps < max_steps;
         ++steps) {
      for (const std::size_t level_end = seen_.size(); next < level_end; ++next) {
        for (const ArcId arc : graph_.leaving(seen_.members()[next])) {
          budget_.spend(2);
          if (meets_any(arc, open)) found.push_back(arc);
          if (seen_.insert(graph_[arc].target)) came_by_[graph_[arc].target] = arc;
        }
      }
    }
    if (found.empty()) return {};
    Route way{random.pick(found)};
    while (graph_[way.back()].source != start) way.push_back(came_by_[graph_[way.back()].source]);
    std::ranges::reverse(way);
    return way;
  }

  /// Always heads for the nearest open goal, by a reset if that is cheaper.
  std::optional<std::vector<Route>> greedy_routes(const Allowance& allowance, Random& random) {
    std::vector<Route> routes(1);
    IdSet<GoalId> open = all_goals();
    for (auto first_open = graph_.arcs().begin(); !open.empty();) {
      if (allowance.is_spent()) return std::nullopt;
      while (!meets_any(*first_open, open)) ++first_open;
      const NodeId at = routes.back().empty() ? root : graph_[routes.back().back()].target;
      const std::size_t by_reset = graph_.depth(graph_[*first_open].source) + 1 +
                                   static_cast<std::size_t>(options_.reset_cost);
      const Route way = way_to_a_goal(
          at, std::min(by_reset, options_.max_length - routes.back().size()), open, random);
      if (way.empty()) routes.emplace_back();
      for (const ArcId arc : way) {
        take(arc, open);
        routes.back().push_back(arc);
      }
    }
    return routes;
  }

  /// The routes without their idle ends, and cut wherever they pass the length limit.
  std::vector<Route> fitted(const std::vector<Route>& routes) const {
    std::vector<Route> tests;
    IdSet<GoalId> open = all_goals();
    for (const Route& route : routes) {
      bool can_continue = false;
      auto idle_from = route.begin();
      for (auto arc = route.begin(); arc != route.end(); ++arc) {
        if (!take(*arc, open)) continue;
        const auto idle_steps = static_cast<std::size_t>(arc - idle_from);
        if (std::exchange(can_continue, true) &&
            tests.back().size() + idle_steps < options_.max_length) {
          tests.back().insert(tests.back().end(), idle_from, arc);
        } else {
          tests.push_back(graph_.shortest_route(graph_[*arc].source));
        }
        tests.back().push_back(*arc);
        idle_from = arc + 1;
      }
    }
    return tests;
  }

  void keep(const std::vector<Route>& routes, Cover& best) {
    std::vector<Route> tests = fitted(routes);
    std::size_t steps = 0;
    for (const Route& test : tests) steps += test.size();
    budget_.spend_on(10 * steps);
    check_suite_size(steps, budget_);
    const auto cost = static_cast<std::int64_t>(steps) +
                      options_.reset_cost * static_cast<std::int64_t>(tests.size());
    if (cost > best_cost_) return;
    best_cost_ = cost;
    best.routes = std::move(tests);
  }

  const Graph& graph_;
  const CoverOptions& options_;
  Budget& budget_;
  std::size_t goal_count_;
  bool needs_a_test_;
  IdLists<GoalId, ArcId> arcs_of_;
  IdLists<ArcId, GoalId> goals_of_;
  std::vector<GoalId> goals_;  ///< Those that need an arc, and have one.
  std::vector<ArcId> forced_;  ///< For each goal that has just one.
  Circulation forced_counts_;
  std::int64_t best_cost_ = INT64_MAX;
  IdSet<NodeId> seen_{graph_.node_count()};
  IdVector<NodeId, ArcId> came_by_ = IdVector<NodeId, ArcId>(graph_.node_count());
};

}  // namespace

std::int64_t least_cost_to_cover(const Graph& graph, const Goals& goals, std::int64_t reset_cost,
                                 Budget& budget) {
  return Coverer(graph, goals, {reset_cost}, budget).lower_bound();
}

void cover(const Graph& graph, const Goals& goals, const CoverOptions& options, Budget& budget,
           Random& random, Cover& best) {
  budget.set_stage("touring");
  Coverer(graph, goals, options, budget).run(random, best);
}

}  // namespace sogtest
