#include "plan/plan.h"

#include <fmt/core.h>

#include "model/state_machine_net.h"
#include "plan/complete_plan.h"
#include "plan/condition.h"
#include "plan/deadlock.h"
#include "plan/graph_plan.h"
#include "plan/net_targets.h"
#include "plan/prune.h"
#include "plan/search.h"
#include "plan/selection.h"
#include "plan/settle.h"
#include "plan/shorten.h"
#include "plan/splitting.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::vector<TransitionId> without(std::vector<TransitionId> all,
                                  const std::vector<TransitionId>& sorted) {
  std::erase_if(all, [&](TransitionId t) { return std::ranges::binary_search(sorted, t); });
  return all;
}

/// One run of the pipeline: state the problem, settle its targets, then shorten their witnesses.
class Planner {
 public:
  /// It covers the transitions, unless it is given other targets.
  Planner(const PetriNet& model, const NetTargets* others, const PlanOptions& options,
          Budget& budget)
      : model_(model), others_(others), options_(options), budget_(budget), random_(options.seed) {}

  Plan run() {
    // If the time runs out, some is left to make a suite of what was found.
    constexpr double time_share_for_settling = 0.85;
    budget_.allow_time_share(time_share_for_settling);
    const Problem problem = state_problem();
    Ledger ledger(problem);
    if (deadlock_probe_) {
      Path witness = *deadlock_.path;
      witness.push_back(*deadlock_probe_);
      ledger.add_witness(std::move(witness));
    }
    add_limit(settle(problem, options_, ledger, budget_, random_));
    fit_length_limit(problem, ledger);
    budget_.allow_time_share(1);

    Problem coverable{model_, ledger.live_net(), problem.targets, problem.reset_cost,
                      problem.max_length};
    std::erase_if(coverable.targets,
                  [&](TransitionId t) { return !has_short_witness(problem, ledger, t); });
    // A test may happen to fire a target that no search had got to.
    const TransitionSet fired = make_suite(coverable, ledger);
    for (const TransitionId target : problem.targets) {
      if (fired.contains(target)) {
        ++plan_.coverage.covered;
      } else {
        account_for(problem, ledger, target);
      }
    }
    account_for_missing_deadlock();
    return std::move(plan_);
  }

 private:
  Problem state_problem() {
    const auto select = [&](const char* option, const auto& patterns) {
      return select_transitions(model_, option, patterns);
    };
    select("--observe", options_.observe);
    const std::vector<TransitionId> avoided = select("--avoid", options_.avoid);
    const std::vector<TransitionId> allowed = without(model_.net().transitions(), avoided);
    std::vector<TransitionId> targets;
    std::vector<std::vector<Effect>> probes;
    const auto add_probe = [&](std::string name, std::vector<Effect> guards) {
      probe_names_.push_back(std::move(name));
      probes.push_back(std::move(guards));
      return targets.emplace_back(
          static_cast<TransitionId>(model_.transition_count() + probes.size() - 1));
    };
    const auto other_name = [&](std::size_t i) { return others_->names[i]; };
    const std::vector<bool> is_wanted =
        others_ != nullptr ? wanted_targets(others_->names.size(), other_name, options_)
                           : wanted_transitions(model_, options_);
    for (std::size_t i = 0; i < is_wanted.size(); ++i) {
      if (is_wanted[i] && others_ != nullptr) add_probe(others_->names[i], others_->guards[i]);
      if (is_wanted[i] && others_ == nullptr) targets.push_back(static_cast<TransitionId>(i));
    }
    bool wants_deadlock = false;
    for (const std::string& condition : options_.reach) {
      if (is_deadlock(condition)) {
        wants_deadlock = true;
      } else if (std::ranges::find(probe_names_, "reach " + condition) == probe_names_.end()) {
        add_probe("reach " + condition, parse_condition(model_, condition));
      }
    }
    if (wants_deadlock)
      deadlock_ = find_deadlock(model_, allowed, options_.method, budget_, random_);
    if (deadlock_.path) deadlock_probe_ = add_probe(deadlock_name, deadlock_.guards);

    Net net = model_.net().filtered(
        [&](TransitionId t) { return !std::ranges::binary_search(avoided, t); });
    Problem problem{model_, probes.empty() ? std::move(net) : net.extended(probes),
                    std::move(targets), options_.reset_cost};
    problem.max_length = options_.max_length.value_or(problem.max_length);
    return problem;
  }

  /// Looks for a shorter witness wherever the known one is past the length limit.
  void fit_length_limit(const Problem& problem, Ledger& ledger) {
    if (!options_.max_length) return;
    const Net& net = ledger.live_net();
    Search search(net, budget_, random_);
    Pruner pruner(net, budget_);
    const Work work = (options_.effort + 1) * (20'000 + 50 * static_cast<Work>(net.size()));
    try {
      for (const TransitionId target : problem.targets) {
        const auto fits = [&] { return has_short_witness(problem, ledger, target); };
        if (!ledger.has_fired(target) || fits()) continue;
        Path path(ledger.witness(target).begin(), ledger.witness(target).end());
        pruner.keep_only_for_last(path);
        ledger.add_witness(std::move(path));
        for (const bool shortest : {false, true}) {
          Path found;
          if (!fits())
            search.find(net.initial(), target,
                        {work, problem.max_length - problem.length_of({&target, 1}), shortest},
                        found);
          ledger.add_witness(std::move(found));
        }
      }
    } catch (const LimitReached& limit) {
      add_limit(limit.what());
    }
  }

  static bool has_short_witness(const Problem& problem, const Ledger& ledger, TransitionId target) {
    return ledger.has_fired(target) &&
           problem.length_of(ledger.witness(target)) <= problem.max_length;
  }

  /// Says why a target is not covered.
  void account_for(const Problem& problem, const Ledger& ledger, TransitionId target) {
    const std::string& name = problem.is_probe(target)
                                  ? probe_names_[index_of(target) - model_.transition_count()]
                                  : model_.id(target);
    if (ledger.has_fired(target) && !has_short_witness(problem, ledger, target)) {
      add_limit(fmt::format("for some targets that can be reached, no test of at most {} was found",
                            count_of(problem.max_length, "step")));
    }
    report_uncovered(name, ledger.proof(target));
  }

  void account_for_missing_deadlock() {
    if (deadlock_.proof || deadlock_.obstacle) report_uncovered(deadlock_name, deadlock_.proof);
    add_limit(deadlock_.obstacle);
  }

  void report_uncovered(const std::string& name, const std::optional<Proof>& proof) {
    if (proof) {
      plan_.coverage.dead.push_back(dead_target(name, proof->method, proof->reason, options_));
    } else {
      plan_.coverage.unknown.push_back(name);
    }
  }

  /// Returns the transitions and probes that the suite fires.
  TransitionSet make_suite(Problem& problem, Ledger& ledger) {
    ShortSuite suite;
    // The probe stands for one deadlock, and a suite that reaches another may be shorter.
    if (deadlock_probe_ && std::ranges::binary_search(problem.targets, *deadlock_probe_)) {
      problem.stand_in = deadlock_probe_;
      problem.least_cost = static_cast<Cost>(deadlock_.least_length) + problem.reset_cost;
    }
    try {
      shorten(problem, ledger, options_.effort, budget_, random_, suite);
    } catch (const LimitReached& limit) {
      add_limit(limit.what());
    }
    TransitionSet fired(problem.net.transition_count());
    for (Path& test : suite.tests) {
      for (const TransitionId t : test) fired.insert(t);
      std::erase_if(test, [&](TransitionId t) { return problem.is_probe(t); });
    }
    plan_.paths = std::move(suite.tests);
    plan_.lower_bound = suite.lower_bound;
    return fired;
  }

  void add_limit(const std::optional<std::string>& cause) {
    std::vector<std::string>& limits = plan_.coverage.limits;
    if (cause && std::ranges::find(limits, *cause) == limits.end()) limits.push_back(*cause);
  }

  static constexpr const char* deadlock_name = "reach deadlock";

  const PetriNet& model_;
  const NetTargets* others_;
  const PlanOptions& options_;
  Budget& budget_;
  Random random_;
  std::vector<std::string> probe_names_;
  Deadlock deadlock_;
  std::optional<TransitionId> deadlock_probe_;
  Plan plan_;
};

Plan plan_on_net(const PetriNet& net, const PlanOptions& options, Budget& budget) {
  if (options.criterion == Criterion::transitions)
    return Planner(net, nullptr, options, budget).run();
  const NetTargets targets =
      options.criterion == Criterion::states ? place_targets(net) : pair_targets(net, budget);
  return Planner(targets.observed ? *targets.observed : net, &targets, options, budget).run();
}

Plan choose_planner(const Model& model, const Actions& actions, const PlanOptions& options,
                    Budget& budget) {
  const Criterion criterion = options.criterion;
  const auto* const net = dynamic_cast<const PetriNet*>(&model);
  if (net != nullptr && criterion != Criterion::inputs && criterion != Criterion::complete)
    return plan_on_net(*net, options, budget);
  if (options.asks_for_sog()) {
    if (!suits_sog(model))
      throw InputError("--method sog and --observe need a net or a plain automaton");
    if (criterion != Criterion::transitions && criterion != Criterion::states) {
      throw InputError("--method sog and --observe do not go with this --coverage on this model");
    }
    return plan_on_net(PetriNet(state_machine_net(dynamic_cast<const Automaton&>(model))), options,
                       budget);
  }
  return criterion == Criterion::complete ? plan_complete_suite(model, actions, options, budget)
                                          : plan_on_graph(model, actions, options, budget);
}

}  // namespace

void check_options(const Model& model, const Actions& actions, const PlanOptions& options) {
  const char* const criterion = criterion_names.at(index_of(options.criterion));
  if (const auto reason = why_no_targets(model, actions, options.criterion)) {
    throw InputError(fmt::format("--coverage {} does not apply: {}", criterion, *reason));
  }
  if (options.extra_states > 0 && options.criterion != Criterion::complete)
    throw InputError("--extra-states needs --coverage complete");
  // A piece of a test keeps the state and the last step, which is not all that these two depend on.
  const bool remembers_more =
      options.criterion == Criterion::complete ||
      (options.criterion == Criterion::pairs && dynamic_cast<const PetriNet*>(&model) != nullptr);
  if (options.min_tests > 1 && remembers_more) {
    throw InputError(fmt::format(
        "--min-tests cannot cut up tests for --coverage {} on this model; try --max-length",
        criterion));
  }
}

Plan plan_suite(const Model& model, const PlanOptions& options, Budget& budget,
                const Actions& actions) {
  check_options(model, actions, options);
  Plan plan = choose_planner(model, actions, options, budget);
  if (options.min_tests > std::max<std::size_t>(plan.paths.size(), 1))
    split_paths(model, options.min_tests, plan.paths);
  plan.coverage.criterion = criterion_names.at(index_of(options.criterion));
  return plan;
}

std::optional<std::string> why_no_targets(const Model& model, const Actions& actions,
                                          Criterion criterion) {
  if (criterion == Criterion::inputs &&
      std::ranges::none_of(actions, [](const Action& a) { return a.send.has_value(); })) {
    return "no label is an input";
  }
  const auto* const automaton = dynamic_cast<const Automaton*>(&model);
  if (criterion == Criterion::requirements &&
      (automaton == nullptr || !automaton->has_requirements()))
    return "the model names no requirement";
  return std::nullopt;
}

bool suits_sog(const Model& model) {
  const auto* const automaton = dynamic_cast<const Automaton*>(&model);
  return automaton == nullptr || automaton->is_plain();
}

}  // namespace sogtest
