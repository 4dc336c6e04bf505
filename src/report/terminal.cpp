#include "report/terminal.h"

#include <set>

#include <fmt/format.h>

#include "support/text.h"

namespace sogtest {
namespace {

std::string unbound_line(std::string_view verb, const std::set<std::string>& messages) {
  constexpr std::size_t shown = 10;
  if (messages.empty()) return "";
  return fmt::format("  unbound, so {} as written: {}\n", verb,
                     quote_first_few({messages.begin(), messages.end()}, shown));
}

}  // namespace

std::string describe_unbound(const Specification& specification) {
  const auto& bound = specification.bindings.labels;
  if (bound.empty()) return "";
  const auto binds = [&](const std::string& name, auto part) {
    const auto entry = bound.find(name);
    return entry != bound.end() && (entry->second.*part).has_value();
  };
  std::set<std::string> sent;
  std::set<std::string> expected;
  const Labels& labels = specification.model->labels();
  for (const LabelId label : labels.ids()) {
    const auto is_unbound = [&](const std::string& message, auto part) {
      return !binds(labels[label], part) && !binds(message, part);
    };
    const Action& action = specification.actions[label];
    if (action.send && is_unbound(*action.send, &Exchange::stimulus)) sent.insert(*action.send);
    if (action.expect && is_unbound(*action.expect, &Exchange::response))
      expected.insert(*action.expect);
  }
  return unbound_line("sent", sent) + unbound_line("expected", expected);
}

std::string quote_first_few(const std::vector<std::string>& names, std::size_t shown) {
  std::vector<std::string> parts;
  for (const std::string& name : std::span(names).first(std::min(shown, names.size())))
    parts.push_back(quote(name));
  if (names.size() > shown) parts.push_back(fmt::format("and {} more", names.size() - shown));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe(const Suite& suite) {
  const Coverage& coverage = suite.coverage;
  std::string text = fmt::format("Labels:   {}\n", describe(suite.specification.actions));
  text += describe_unbound(suite.specification);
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
