#include "upkeep/guarantee.h"

#include <algorithm>
#include <set>

#include "suite/planning.h"

namespace sogtest {

Plan lacking_tests(const Suite& suite, std::int64_t effort, Budget& budget) {
  PlanOptions options = suite.options;
  options.effort = effort;
  for (const Test& test : suite.tests) options.given.push_back(test.path);
  Plan rest = plan_runnable(suite.specification, options, budget);
  // The planner always starts with a test to each state, whether or not a given one goes there.
  drop_starts_of(suite.tests, rest.paths);
  return rest;
}

void drop_starts_of(const std::vector<Test>& tests, std::vector<Path>& paths) {
  std::set<Path> sorted;
  for (const Test& test : tests) sorted.insert(test.path);
  std::erase_if(paths, [&](const Path& path) {
    const auto next = sorted.lower_bound(path);
    return next != sorted.end() && std::ranges::mismatch(path, *next).in1 == path.end();
  });
}

}  // namespace sogtest
