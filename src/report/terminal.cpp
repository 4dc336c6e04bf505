#include "report/terminal.h"

#include <fmt/format.h>

#include "support/text.h"

namespace sogtest {
namespace {

template <class Item, class Describe>
std::string first_few(const std::vector<Item>& items, Describe describe_item) {
  constexpr std::size_t shown = 10;
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), shown); ++i) {
    text += fmt::format("  {}\n", describe_item(items[i]));
  }
  if (items.size() > shown)
    text += fmt::format("  and {} more, listed in the suite\n", items.size() - shown);
  return text;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::pass:
      return "pass";
    case Verdict::fail:
      return "fail";
    case Verdict::inconclusive:
      return "inconclusive";
    case Verdict::not_run:
      break;
  }
  return "not run";
}

std::string describe(const Suite& suite) {
  const Coverage& coverage = suite.plan.coverage;
  std::string text = fmt::format("Labels:   {}\n", describe(suite.specification.actions));
  text += fmt::format("Coverage: {} of {} covered, {} dead, {} unknown\n", coverage.covered,
                      count_of(coverage.targets(), "target"), coverage.dead.size(),
                      coverage.unknown.size());
  text += first_few(coverage.dead, [](const DeadTarget& dead) {
    return fmt::format("dead: {} {} ({})", dead.id, dead.reason, dead.proof);
  });
  text += first_few(coverage.unknown, [](const std::string& id) { return "unknown: " + id; });
  text += fmt::format(
      "Suite:    {}, {}, cost {} ({})\n", count_of(suite.plan.paths.size(), "test"),
      count_of(static_cast<std::size_t>(cost_of(suite.plan.paths, 0)), "step"), suite.cost(),
      suite.is_optimal() ? "optimal" : fmt::format("lower bound {}", suite.plan.lower_bound));
  if (coverage.max_states) {
    text += fmt::format("Complete: every faulty implementation with at most {} fails\n",
                        count_of(*coverage.max_states, "state"));
  }
  for (const std::string& limit : coverage.limits) text += fmt::format("Incomplete: {}\n", limit);
  return text;
}

std::string describe_trace(const TestResult& test) {
  std::string text;
  std::size_t number = test.event_count - test.trace.size();
  if (number > 0) text += fmt::format("  ({} before these)\n", count_of(number, "event"));
  for (const std::string& event : test.trace) text += fmt::format("  {:>4}  {}\n", ++number, event);
  return text;
}

std::string describe(const TestResult& test) {
  std::string heading = fmt::format("test {}: {}\n", test.id, name_of(test.verdict));
  if (test.verdict == Verdict::pass) return heading;
  return fmt::format("{}{}  {}\n", heading, describe_trace(test), test.reason);
}

std::string describe(const RunResult& run) {
  std::string text = fmt::format("{}: {} passed, {} failed", count_of(run.tests.size(), "test"),
                                 run.count(Verdict::pass), run.count(Verdict::fail));
  for (const Verdict verdict : {Verdict::inconclusive, Verdict::not_run}) {
    if (run.count(verdict) > 0)
      text += fmt::format(", {} {}", run.count(verdict), name_of(verdict));
  }
  return text + "\n";
}

}  // namespace sogtest
