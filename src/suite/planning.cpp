#include "suite/planning.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "model/petri_net.h"
#include "plan/splitting.h"
#include "suite/guarded_model.h"
#include "suite/unset_values.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

using NameSet = std::unordered_set<std::string>;

NameSet unmet_in(const TargetMeter& meter) {
  const std::vector<std::string> names = meter.unmet();
  return {names.begin(), names.end()};
}

/// Plans again on the guarded model, for what a plan on the model itself covers. The targets are
/// still measured on the model itself, so the flags can neither add nor change any.
class Replanner {
 public:
  Replanner(const Specification& specification, const PlanOptions& options, const Plan& plain,
            Budget& budget)
      : specification_(specification),
        model_(*specification.model),
        options_(options),
        plain_(plain),
        budget_(budget),
        flow_(specification),
        guarded_(guarded_problem(specification, options)),
        meter_(model_, specification.actions, options, budget),
        wanted_(unmet_in(meter_)),
        plan_{.coverage = plain.coverage} {
    for (const DeadTarget& dead : plain.coverage.dead) wanted_.erase(dead.id);
    for (const std::string& name : plain.coverage.unknown) wanted_.erase(name);
  }

  Plan run() && {
    const Plan guarded = plan_guarded();
    add_what_helps(guarded.paths, meter_, plan_.paths);
    // Its bound holds if it covered these very targets, and none that the flags made.
    if (meter_.covered() == guarded.coverage.covered) plan_.lower_bound = guarded.lower_bound;
    add_what_helps(runnable_starts(), meter_, plan_.paths);
    if (!plan_.paths.empty()) split_paths(*guarded_.model, options_.min_tests, plan_.paths);

    Coverage& coverage = plan_.coverage;
    coverage.covered = meter_.covered();
    coverage.unknown = meter_.unmet();
    NameSet dead;
    for (const DeadTarget& target : coverage.dead) dead.insert(target.id);
    std::erase_if(coverage.unknown, [&](const std::string& name) { return dead.contains(name); });
    for (const std::string& limit : guarded.coverage.limits) {
      if (std::ranges::count(coverage.limits, limit) == 0) coverage.limits.push_back(limit);
    }
    account_for_lost_targets(guarded.coverage);
    return std::move(plan_);
  }

 private:
  Plan plan_guarded() {
    const Model& model = *guarded_.model;
    const Actions& actions = specification_.actions;
    PlanOptions options = guarded_.options;
    options.min_tests = 1;
    if (options.criterion != Criterion::inputs ||
        dynamic_cast<const PetriNet*>(&model) == nullptr) {
      const auto is_wanted = [&](const std::string& name) { return wanted_.contains(name); };
      const auto aimed = TargetMeter(model, actions, options, budget_).options_for_unmet(is_wanted);
      return aimed ? plan_suite(model, *aimed, budget_, actions) : Plan();
    }
    // The name of a net's input holds a marking, flags and all, so it aims at every one.
    options.target.clear();
    options.exclude.clear();
    options.wanted.reset();
    try {
      return plan_suite(model, options, budget_, actions);
    } catch (const InputError&) {
      return {};  // The flags leave it no input at all.
    }
  }

  /// These may meet what a limit has kept the second plan from.
  std::vector<Path> runnable_starts() const {
    std::vector<Path> starts = plain_.paths;
    for (Path& path : starts) {
      if (const auto uses = flow_.unset_uses(path); !uses.empty()) path.resize(uses.front().step);
    }
    return starts;
  }

  /// The first few unset uses of the first plan, at steps that no test now fires if there are such.
  std::string obstacles() const {
    constexpr std::size_t shown = 3;
    TransitionSet fired(model_.transition_count());
    for (const Path& path : plan_.paths) {
      for (const TransitionId transition : path) fired.insert(transition);
    }
    std::map<bool, std::map<std::string, TransitionId>> by_firing;
    for (const Path& path : plain_.paths) {
      for (const auto& [step, name] : flow_.unset_uses(path))
        by_firing[fired.contains(path[step])].try_emplace(name, path[step]);
    }
    std::vector<std::string> uses;
    for (const auto& [name, transition] : by_firing.begin()->second)
      uses.push_back(fmt::format("${{{}}} at {}", name, quote(model_.id(transition))));
    uses.resize(std::min(uses.size(), shown));
    return fmt::to_string(fmt::join(uses, ", "));
  }

  void account_for_lost_targets(const Coverage& guarded) {
    NameSet lost = unmet_in(meter_);
    std::erase_if(lost, [&](const std::string& name) { return !wanted_.contains(name); });
    if (lost.empty()) {
      plan_.lower_bound = std::max(plan_.lower_bound, plain_.lower_bound);
      return;
    }
    if (budget_.time_out()) return;  // That is the cause, and is among the limits.
    const auto proved = std::ranges::count_if(
        guarded.dead, [&](const DeadTarget& dead) { return lost.contains(dead.id); });
    plan_.coverage.limits.push_back(fmt::format(
        "every path {}to {} uses a variable before it has a value, such as {}; let the model or "
        "the setup give it one first",
        proved == std::ssize(lost) ? "" : "that was found ", count_of(lost.size(), "target"),
        obstacles()));
  }

  const Specification& specification_;
  const Model& model_;
  const PlanOptions& options_;
  const Plan& plain_;
  Budget& budget_;
  ValueFlow flow_;
  GuardedProblem guarded_;
  TargetMeter meter_;
  NameSet wanted_;
  Plan plan_;
};

void refuse_unset_uses(const Model& model, const ValueFlow& flow, const Plan& complete) {
  for (const Path& path : complete.paths) {
    const std::vector<ValueFlow::UnsetUse> uses = flow.unset_uses(path);
    if (uses.empty()) continue;
    throw InputError(fmt::format(
        "--coverage complete cannot choose its paths, and one uses ${{{}}} at {} before that has a "
        "value; let the setup give it one, or bind that label to a constant",
        uses.front().name, quote(model.id(path[uses.front().step]))));
  }
}

}  // namespace

Plan plan_runnable(const Specification& specification, const PlanOptions& options, Budget& budget) {
  const Model& model = *specification.model;
  const ValueFlow flow(specification);
  const auto plan_with = [&](const PlanOptions& chosen) {
    return plan_suite(model, chosen, budget, specification.actions);
  };
  if (flow.names().empty() || options.criterion == Criterion::complete) {
    Plan plan = plan_with(options);
    refuse_unset_uses(model, flow, plan);
    return plan;
  }
  const auto is_runnable = [&](const Plan& plan) {
    return std::ranges::all_of(plan.paths,
                               [&](const Path& path) { return flow.unset_uses(path).empty(); });
  };
  // Paths that cannot run are not worth shortening, which might use up the time for those that can.
  PlanOptions hasty = options;
  hasty.effort = std::min<std::int64_t>(options.effort, 1);
  const Plan first = plan_with(hasty);
  if (is_runnable(first)) {
    Plan plan = hasty.effort == options.effort ? first : plan_with(options);
    if (is_runnable(plan) && plan.coverage.covered >= first.coverage.covered) return plan;
  }
  return Replanner(specification, options, first, budget).run();
}

Suite generate_suite(Specification specification, const PlanOptions& options, Budget& budget) {
  Plan plan = plan_runnable(specification, options, budget);
  Suite suite = make_suite(std::move(specification), options, std::move(plan));
  // The steps that were added for values may happen to meet more.
  const Specification& own = suite.specification;
  if (!own.bindings.domains.empty() && !suite.coverage.unknown.empty() &&
      options.criterion != Criterion::complete && !budget.time_out()) {
    TargetMeter meter(*own.model, own.actions, options, budget);
    recount(suite, meter);
  }
  return suite;
}

void add_what_helps(const std::vector<Path>& candidates, TargetMeter& meter,
                    std::vector<Path>& paths) {
  for (const Path& path : candidates) {
    if (const auto needed = meter.add(path)) paths.emplace_back(path).resize(*needed);
  }
}

void recount(Suite& suite, TargetMeter& meter) {
  for (const Test& test : suite.tests) {
    if (!test.question) meter.add(test.path);
  }
  const NameSet unmet = unmet_in(meter);
  suite.coverage.covered = meter.covered();
  std::erase_if(suite.coverage.unknown, [&](const std::string& id) { return !unmet.contains(id); });
}

}  // namespace sogtest
