#include "conformance/shrink.h"

namespace sogtest {
namespace {

/// The test without the steps from `first` up to `last`, and without those that then cannot fire.
Test cut(const Test& test, std::size_t first, std::size_t last, Execution& run) {
  Test rest;
  run.restart();
  for (std::size_t step = 0; step < test.path.size(); ++step) {
    if ((step >= first && step < last) || !run.is_enabled(test.path[step])) continue;
    if (const auto values = test.arguments.find(step); values != test.arguments.end())
      rest.arguments[rest.path.size()] = values->second;
    run.fire(rest.path.emplace_back(test.path[step]));
  }
  return rest;
}

/// The shortest way to the test's last transition, with the arguments that each had last.
Test shortcut(const Test& test, const Model& model, Execution& run) {
  run.restart();
  Test direct{.path =
                  Navigator(model)
                      .route(run, TransitionSet(model.transition_count(), {&test.path.back(), 1}))
                      .value_or(Path())};
  std::map<TransitionId, Variables> latest;
  for (const auto& [step, values] : test.arguments) latest[test.path[step]] = values;
  for (std::size_t step = 0; step < direct.path.size(); ++step) {
    if (latest.contains(direct.path[step])) direct.arguments[step] = latest[direct.path[step]];
  }
  return direct;
}

}  // namespace

Reproduction shrink(const Failure& failure, const Model& model, TestRunner& runner,
                    const std::function<bool()>& may_go_on) {
  constexpr int max_runs = 200;
  const auto run = model.start();
  Reproduction best{{.path = failure.path, .arguments = failure.arguments}, failure};
  int runs = 0;
  const auto fails = [&](const Test& candidate) {
    ++runs;
    TestResult result = runner.run(candidate, candidate.path, 1);
    if (result.failures.empty()) return false;
    // The failure's own path has the values that were sent, and ends where the system went wrong.
    const Failure& found = result.failures.front();
    if (found.path.size() <= best.test.path.size())
      best = {{.path = found.path, .arguments = found.arguments}, found, true};
    return found.path.size() <= candidate.path.size();
  };
  const auto is_shorter_and_fails = [&](const Test& candidate) {
    const Path& path = best.test.path;
    return runs < max_runs && may_go_on() && candidate.path.size() < path.size() &&
           !candidate.path.empty() && candidate.path.back() == path.back() && fails(candidate);
  };
  if (!best.test.path.empty() && is_shorter_and_fails(shortcut(best.test, model, *run)))
    return best;
  const auto smaller = [](std::size_t size) { return size > 8 ? size / 2 : size - 1; };
  for (std::size_t size = best.test.path.size() / 2; size > 0; size = smaller(size)) {
    for (std::size_t first = 0;
         first + size < best.test.path.size() && runs < max_runs && may_go_on();) {
      if (!is_shorter_and_fails(cut(best.test, first, first + size, *run)))
        first += std::max<std::size_t>(1, size / 2);
    }
  }
  if (!best.is_confirmed) fails(Test(best.test));
  return best;
}

}  // namespace sogtest
