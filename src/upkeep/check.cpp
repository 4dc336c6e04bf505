#include "upkeep/check.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "plan/target_meter.h"
#include "suite/values.h"
#include "support/errors.h"
#include "support/text.h"
#include "upkeep/guarantee.h"
#include "upkeep/repair.h"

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
  options->extra_states = 0;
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

void prove_complete_again(const Suite& suite, const Coverage& stated, Budget& budget,
                          Standing& standing) {
  const Plan lacking = lacking_tests(suite, 0, budget);
  const Coverage& found = lacking.coverage;
  if (!found.is_complete()) {
    standing.limits = found.limits;
  } else if (!lacking.paths.empty()) {
    standing.misfits.push_back(
        fmt::format("the tests do not show that every faulty implementation with at most {} fails",
                    count_of(found.max_states.value(), "state")));
  } else if (found.max_states != stated.max_states || found.covered != stated.covered ||
             found.targets() != stated.targets()) {
    standing.misfits.push_back(fmt::format(
        "the tests cover {} of {} for up to {}, but the suite says otherwise", found.covered,
        count_of(found.targets(), "target"), count_of(found.max_states.value(), "state")));
  }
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
  if (!standing.is_stale() && old.options.criterion == Criterion::complete &&
      old.coverage.max_states)
    prove_complete_again(remains, old.coverage, budget, standing);
}

}  // namespace

Standing check_suite(const Suite& suite, const Specification& specification, Budget& budget) {
  const Revision revision(suite.specification, specification_to_measure(suite, specification));
  Standing standing{revision.differences()};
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
