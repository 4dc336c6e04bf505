#include "report/terminal.h"

#include <fmt/format.h>

#include "support/text.h"

namespace sogtest {

std::string describe(const Suite& suite) {
  const Coverage& coverage = suite.coverage;
  std::string text = fmt::format("Labels:   {}\n", describe(suite.specification.actions));
  text += fmt::format("Coverage: {} of {} covered, {} dead, {} unknown\n", coverage.covered,
                      count_of(coverage.targets(), "target"), coverage.dead.size(),
                      coverage.unknown.size());
  constexpr std::string_view rest = ", listed in the suite";
  const auto describe_dead = [](const DeadTarget& dead) {
    return fmt::format("dead: {} {} ({})", dead.id, dead.reason, dead.proof);
  };
  const auto describe_unknown = [](const std::string& id) { return "unknown: " + id; };
  text += first_few(coverage.dead, describe_dead, rest);
  text += first_few(coverage.unknown, describe_unknown, rest);
  text += fmt::format(
      "Suite:    {}, {}, cost {} ({})\n", count_of(suite.tests.size(), "test"),
      count_of(static_cast<std::size_t>(suite.length()), "step"), suite.cost(),
      suite.is_optimal() ? "optimal" : fmt::format("lower bound {}", suite.lower_bound));
  if (coverage.max_states) {
    text += fmt::format("Complete: every faulty implementation with at most {} fails\n",
                        count_of(*coverage.max_states, "state"));
  }
  for (const std::string& limit : coverage.limits) text += fmt::format("Incomplete: {}\n", limit);
  return text;
}

}  // namespace sogtest
