#include "upkeep/update.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "suite/planning.h"
#include "suite/values.h"
#include "support/errors.h"
#include "upkeep/guarantee.h"
#include "upkeep/repair.h"

namespace sogtest {
namespace {

bool starts_another(const Path& path, const std::multiset<Path>& paths) {
  const auto next = std::next(paths.find(path));
  return paths.count(path) > 1 ||
         (next != paths.end() && std::ranges::mismatch(path, *next).in1 == path.end());
}

/// A target that was dead, and that a limit now leaves unknown, is no reason to change the file.
bool corrects(const Coverage& now, const Coverage& old) {
  if (now.covered != old.covered || now.targets() != old.targets() ||
      now.limits.size() < old.limits.size() || now.max_states != old.max_states) {
    return true;
  }
  std::unordered_set<std::string_view> listed;
  const auto is_listed = [&](const std::string& id) { return listed.contains(id); };
  for (const DeadTarget& dead : old.dead) listed.insert(dead.id);
  if (!std::ranges::all_of(now.dead, is_listed, &DeadTarget::id)) return true;
  listed.insert(old.unknown.begin(), old.unknown.end());
  return !std::ranges::all_of(now.unknown, is_listed);
}

/// A fresh plan settles every target, which proves the dead ones again and bounds the cost. Only
/// what it covers and the old tests miss is then planned for.
class Updater {
 public:
  Updater(const Suite& stored, const Specification& specification, Budget& budget)
      : old_(stored),
        today_(specification_to_measure(old_, specification)),
        revision_(old_.specification, today_),
        budget_(budget),
        meter_(*today_.model, today_.actions, old_.options, budget),
        update_{.suite = {today_, old_.options}, .differences = revision_.differences()} {}

  Update run() && {
    carry_tests_over();
    const std::size_t carried = tests().size();
    const Plan fresh = plan_runnable(today_, old_.options, budget_);
    if (old_.options.criterion == Criterion::complete) {
      complete_the_argument(fresh);
    } else {
      cover_the_rest(fresh);
    }
    update_.suite.lower_bound = fresh.lower_bound;
    update_.fresh_cost = make_suite(today_, old_.options, fresh).cost();
    check_and_name_tests(update_.suite);
    for (const Test& test : std::span(tests()).subspan(carried)) update_.added.push_back(test.id);
    // What the clock has cut may differ from run to run, so it must say so even if all is covered.
    std::vector<std::string>& limits = update_.suite.coverage.limits;
    if (const auto& cause = budget_.time_out(); cause && std::ranges::count(limits, *cause) == 0)
      limits.push_back(*cause);
    update_.is_needed =
        !keeps_all() || !update_.added.empty() || corrects(update_.suite.coverage, old_.coverage);
    return std::move(update_);
  }

 private:
  std::vector<Test>& tests() { return update_.suite.tests; }
  bool keeps_all() const {
    return update_.differences.empty() && update_.kept.size() == old_.tests.size();
  }

  void add_with_values(std::vector<Path> paths) {
    for (Path& path : paths) tests().push_back({.path = std::move(path)});
    deal_missing_values(update_.suite);
  }

  void carry_tests_over() {
    budget_.set_stage("repairing tests");
    TestCarrier carrier(revision_, old_.options);
    std::vector<std::pair<Test, bool>> carried;
    std::multiset<Path> paths;
    for (const Test& old : old_.tests) {
      TestCarrier::Start start = carrier.valid_start(old);
      Test test = start.fault ? carrier.repaired(old, budget_)
                              : Test{old.id, std::move(start.path), old.arguments, old.question,
                                     old.is_extra};
      paths.insert(test.path);
      carried.emplace_back(std::move(test), start.fault.has_value());
    }
    for (auto& [test, is_repaired] : carried) {
      if (is_repaired && (test.path.empty() || starts_another(test.path, paths))) {
        paths.erase(paths.find(test.path));
        update_.dropped.push_back(test.id);
        continue;
      }
      (is_repaired ? update_.repaired : update_.kept).push_back(test.id);
      tests().push_back(std::move(test));
    }
  }

  void cover_the_rest(const Plan& fresh) {
    for (const Test& test : tests()) {
      if (!test.question) meter_.add(test.path);
    }
    std::unordered_set<std::string> out_of_reach(fresh.coverage.unknown.begin(),
                                                 fresh.coverage.unknown.end());
    for (const DeadTarget& dead : fresh.coverage.dead) out_of_reach.insert(dead.id);
    std::vector<Path> paths;
    if (auto options =
            meter_.options_for_unmet([&](const auto& id) { return !out_of_reach.contains(id); })) {
      options->min_tests -= std::min(options->min_tests - 1, tests().size());
      add_what_helps(plan_runnable(today_, *options, budget_).paths, meter_, paths);
      // A search that had luck once may not have it twice.
      add_what_helps(fresh.paths, meter_, paths);
    }
    add_with_values(std::move(paths));

    Coverage& coverage = update_.suite.coverage = fresh.coverage;
    recount(update_.suite, meter_);
    // Old tests may meet all that the search missed. With `inputs`, it may have missed targets too.
    if (coverage.unknown.empty() && !fresh.coverage.unknown.empty() &&
        old_.options.criterion != Criterion::inputs) {
      coverage.limits.clear();
    }
  }

  void complete_the_argument(const Plan& fresh) {
    // Effort would be wasted on a suite that lacks nothing.
    const bool may_be_whole = keeps_all() && old_.coverage.max_states;
    Plan rest = lacking_tests(update_.suite, may_be_whole ? 0 : old_.options.effort, budget_);
    if (!rest.coverage.is_complete() && may_be_whole) {
      // A limit is no reason to change the file.
      std::vector<std::string> limits = std::move(rest.coverage.limits);
      rest = {.coverage = old_.coverage};
      rest.coverage.limits = std::move(limits);
    } else if (!rest.coverage.is_complete()) {
      rest = fresh;
      drop_starts_of(tests(), rest.paths);
    }
    add_with_values(std::move(rest.paths));
    update_.suite.coverage = std::move(rest.coverage);
  }

  const Suite& old_;
  const Specification& today_;
  Revision revision_;
  Budget& budget_;
  TargetMeter meter_;
  Update update_;
};

}  // namespace

bool Update::is_fresh_much_shorter() const {
  constexpr Cost least_saving = 10;
  const Cost saving = suite.cost() - fresh_cost;
  const auto is_extra = [](const Test& test) { return test.is_extra || test.question; };
  return saving >= least_saving && 5 * saving >= suite.cost() &&
         std::ranges::none_of(suite.tests, is_extra);
}

Update update_suite(const Suite& stored, const Specification& specification, Budget& budget) {
  try {
    return Updater(stored, specification, budget).run();
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("the suite's options no longer fit: {}\nEdit \"options\" in the suite, or "
                    "generate it afresh.",
                    error.what()));
  }
}

}  // namespace sogtest
