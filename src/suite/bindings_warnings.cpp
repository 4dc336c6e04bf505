#include "suite/bindings_warnings.h"

#include <algorithm>

#include <fmt/core.h>
#include <re2/re2.h>

#include "support/text.h"

namespace sogtest {
namespace {

using Warnings = std::vector<std::string>;

/// A pattern spells these characters with a backslash, and `$${name}` is plain text on purpose.
void warn_of_half_written_names(const BindingTexts& bindings, Warnings& warnings) {
  const RE2 half_written(R"((?:^|[^\\])(\$\w+)|(?:^|[^\\$])(\{\w+\}))");
  std::set<std::string> reported;
  for (const TextTemplate& text : bindings.texts) {
    for (const std::string& piece : text.pieces()) {
      re2::StringPiece rest(piece);
      for (std::string bare, braced; RE2::FindAndConsume(&rest, half_written, &bare, &braced);) {
        const std::string typed = bare + braced;
        const std::string name = typed.substr(1, typed.find('}') - 1);
        if (!bindings.variables.contains(name) || !reported.insert(typed).second) continue;
        warnings.push_back(fmt::format("{} in {} is plain text; write ${{{}}} for the value", typed,
                                       quote(text.text()), name));
      }
    }
  }
}

void warn_of_plain_patterns(const BindingTexts& bindings, Warnings& warnings) {
  std::set<std::string> reported;
  for (const Expectation& item : bindings.expectations) {
    const std::string advice = advice_on_plain_pattern(item);
    if (!advice.empty() && reported.insert(advice).second) warnings.push_back(advice);
  }
}

std::string suggestion_in_any_case(const std::string& typed,
                                   const std::vector<std::string>& names) {
  const auto same = std::ranges::find(names, lower_case(typed), lower_case);
  return same == names.end() ? suggestion(typed, names) : suggestion(*same, {*same});
}

/// A group may have a name just to explain it, so only one near a name in use is suspect.
void warn_of_misspelt_groups(const BindingTexts& bindings, Warnings& warnings) {
  std::set<std::string> settled;
  for (const TextTemplate& text : bindings.texts)
    settled.insert(text.names().begin(), text.names().end());
  const std::vector used(settled.begin(), settled.end());
  for (const Expectation& item : bindings.expectations) {
    for (const std::string& name : item.captures()) {
      if (!settled.insert(name).second) continue;
      if (const std::string hint = suggestion_in_any_case(name, used); !hint.empty()) {
        warnings.push_back(fmt::format("nothing uses the group {} of {}{}", quote(name),
                                       quote(item.text().text()), hint));
      }
    }
  }
}

}  // namespace

std::vector<std::string> warnings_about(const BindingTexts& bindings) {
  Warnings warnings;
  warn_of_half_written_names(bindings, warnings);
  warn_of_plain_patterns(bindings, warnings);
  warn_of_misspelt_groups(bindings, warnings);
  return warnings;
}

std::string advice_on_plain_pattern(const Expectation& item) {
  static const RE2 pattern_syntax(R"(\(\?P?<\w+>|\\[dswDSW][+*{])");
  const std::string text = item.text().text();
  if (item.kind() != Expectation::Kind::text || !RE2::PartialMatch(text, pattern_syntax)) return "";
  return fmt::format(R"({0} is expected as plain text; write {{"pattern": {0}}} for a pattern)",
                     quote(text));
}

}  // namespace sogtest
