#include "suite/actions.h"

#include <algorithm>

#include <fmt/format.h>

#include "formats/mealy_label.h"
#include "support/errors.h"
#include "support/pattern.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// The label without `mark`, if it starts or ends with that.
std::optional<std::string> unmarked(std::string_view label, char mark) {
  if (label.size() < 2) return std::nullopt;
  if (label.front() == mark) return std::string(trimmed(label.substr(1)));
  if (label.back() == mark) return std::string(trimmed(label.substr(0, label.size() - 1)));
  return std::nullopt;
}

Action by_convention(const std::string& label, LabelStyle style) {
  if (label == Labels::internal) return {};
  if (Labels::is_silence(label)) return {.quiet = true};
  if (const auto step = split_mealy_label(label); step && style == LabelStyle::mealy) {
    return {.send = std::string(step->input), .expect = std::string(step->output)};
  }
  if (style != LabelStyle::call) {
    // A mark in front goes first: "!what?" is an output.
    if (auto input = unmarked(label, '?'); input && label.front() != '!')
      return {.send = std::move(input)};
    if (auto output = unmarked(label, '!')) return {.expect = std::move(output)};
  }
  return {.send = label, .expect = "ok"};
}

std::string bare(const std::string& label) {
  const Action action = by_convention(label, LabelStyle::io);
  return action.send.value_or(action.expect.value_or(label));
}

}  // namespace

Actions read_actions(const Labels& labels, const LabelOverrides& overrides) {
  Actions actions;
  const LabelStyle style = overrides.style.value_or(labels.style);
  for (const LabelId label : labels.ids()) actions.add(by_convention(labels[label], style));

  IdVector<LabelId, std::string_view> set_by(labels.size());
  const auto apply = [&](std::string_view option, const auto& patterns, const auto& action_for) {
    for (const std::string& text : patterns) {
      const Pattern pattern(text);
      bool matched = false;
      for (const LabelId label : labels.ids()) {
        if (!pattern.matches(labels[label])) continue;
        if (!set_by[label].empty() && set_by[label] != option) {
          throw InputError(fmt::format("both {} and {} match the label {}", set_by[label], option,
                                       quote(labels[label])));
        }
        set_by[label] = option;
        actions[label] = action_for(bare(labels[label]));
        matched = true;
      }
      if (!matched) pattern.fail_unmatched(option, "label");
    }
  };
  apply("--inputs", overrides.inputs, [](const auto& name) { return Action{.send = name}; });
  apply("--outputs", overrides.outputs, [](const auto& name) { return Action{.expect = name}; });
  apply("--internal", overrides.internal, [](const auto& /*name*/) { return Action{}; });
  return actions;
}

std::string describe(const Actions& actions) {
  std::vector<std::string> parts;
  const auto tally = [&](std::string_view noun, auto is_of_kind) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(actions, is_of_kind));
    if (count > 0) parts.push_back(count_of(count, noun));
  };
  tally("input", [](const Action& a) { return a.send && !a.expect; });
  tally("output", [](const Action& a) { return !a.send && a.expect; });
  const bool are_calls = std::ranges::all_of(
      actions, [](const Action& a) { return !a.send || !a.expect || a.expect == "ok"; });
  tally(are_calls ? "call" : "Mealy step", [](const Action& a) { return a.send && a.expect; });
  tally("internal label", [](const Action& a) { return a.is_internal(); });
  tally("silence label", [](const Action& a) { return a.quiet; });
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace sogtest
