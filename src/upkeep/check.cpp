#include "upkeep/check.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "plan/target_meter.h"
#include "support/errors.h"
#include "support/text.h"
#include "upkeep/repair.h"
#include "upkeep/values.h"

namespace sogtest {
namespace {

/// The suite with as much of each test as still fires.
Suite what_remains(const Suite& old, const Revision& revision, std::vector<BrokenTest>& broken) {
  Suite remains{revision.after(), old.options};
  TestCarrier carrier(revision, old.options);
  for (const Test& test : old.tests) {
    TestCarrier::Start start = carrier.valid_start(test);
    if (start.fault) broken.push_back({test.id, *start.fault});
    if (!test.question) remains.tests.push_back({test.id, std::move(start.path), test.arguments});
  }
  return remains;
}

void prove_dead_again(const Suite& suite, const TargetMeter& meter,
                      const std::set<std::string>& dead, Budget& budget, Standing& standing) {
  auto options = meter.options_for_unmet([&](const auto& name) { return dead.contains(name); });
  if (!options) return;
  options->effort = 0;
  options->min_tests = 1;
  const Specification& specification = suite.specification;
  const Coverage found =
      plan_suite(*specification.model, *options, budget, specification.actions).coverage;
  if (found.covered > 0) {
    standing.misfits.push_back(fmt::format("{} that the suite lists as dead can be covered",
                                           count_of(found.covered, "target")));
  }
  if (!found.unknown.empty()) standing.limits = found.limits;
}

void compare_coverage(const Coverage& stated, const TargetMeter& meter,
                      const std::set<std::string>& dead, Standing& standing) {
  const std::set unknown(stated.unknown.begin(), stated.unknown.end());
  standing.uncovered = meter.unmet();
  const std::size_t targets = meter.covered() + standing.uncovered.size();
  std::erase_if(standing.uncovered, [&](const std::string& name) {
    return dead.contains(name) || unknown.contains(name);
  });
  if (standing.is_stale() || (meter.covered() == stated.covered && targets == stated.targets()))
    return;
  standing.misfits.push_back(fmt::format("the tests cover {} of {}, but the suite says {} of {}",
                                         meter.covered(), count_of(targets, "target"),
                                         stated.covered, stated.targets()));
}

void measure(const Suite& old, const Revision& revision, Budget& budget, Standing& standing) {
  const Suite remains = what_remains(old, revision, standing.broken);
  TargetMeter meter(*revision.after().model, revision.after().actions, old.options, budget);
  for (const Test& test : remains.tests) meter.add(test.path);

  std::set<std::string> dead;
  for (const DeadTarget& target : old.coverage.dead) dead.insert(target.id);
  // A complete suite has no need to fire a transition of a state that has an equivalent.
  if (old.options.criterion != Criterion::complete)
    compare_coverage(old.coverage, meter, dead, standing);
  std::ranges::move(unsent_values(remains), std::back_inserter(standing.uncovered));
  if (!standing.is_stale()) prove_dead_again(remains, meter, dead, budget, standing);
}

}  // namespace

Standing check_suite(const StoredSuite& stored, const Specification& specification,
                     Budget& budget) {
  const Suite& suite = stored.suite;
  const Revision revision(suite.specification, specification_to_measure(suite, specification));
  Standing standing{revision.differences()};
  if (stored.has_lost_steps)
    standing.misfits.emplace_back("steps were taken out of a complete suite, which needs them all");
  const Coverage& coverage = suite.coverage;
  if (suite.options.criterion == Criterion::complete && coverage.is_complete() &&
      !coverage.max_states)
    standing.misfits.emplace_back("the tests were not made for --coverage complete");
  try {
    measure(suite, revision, budget, standing);
  } catch (const InputError& error) {
    standing.misfits.push_back(fmt::format("the suite's options no longer fit: {}", error.what()));
  } catch (const LimitReached& limit) {
    standing.limits.emplace_back(limit.what());
  }
  return standing;
}

}  // namespace sogtest
