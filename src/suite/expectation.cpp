#include "suite/expectation.h"

#include <array>

#include <re2/re2.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::string as_pattern(const std::string& value) {
  return "(?:" + RE2::QuoteMeta(value) + ")";
}

std::shared_ptr<const RE2> compile(const TextTemplate& pattern,
                                   const TextTemplate::Lookup& lookup) {
  const auto as_group = [&](const std::string& name) { return as_pattern(lookup(name)); };
  return std::make_shared<RE2>(pattern.fill(as_group), RE2::Quiet);
}

/// Matches every line that the item does under some values of its variables.
std::unique_ptr<const RE2> with_any_values(const Expectation& item) {
  std::string pattern;
  for (const std::string& piece : item.text().pieces()) {
    pattern += item.kind() == Expectation::Kind::pattern ? piece : as_pattern(piece);
    if (&piece != &item.text().pieces().back()) pattern += R"((?:\C*))";
  }
  return std::make_unique<RE2>(pattern, RE2::Quiet);
}

}  // namespace

Expectation::Expectation(Kind kind, TextTemplate text) : kind_(kind), text_(std::move(text)) {
  if (kind != Kind::pattern) return;
  expression_ = compile(text_, [](const std::string& /*name*/) { return std::string(); });
  if (expression_->ok()) return;
  const bool lacks_p = expression_->error_code() == RE2::ErrorBadPerlOp &&
                       RE2::PartialMatch(text_.text(), R"(\(\?(<\w+>|'\w+'))");
  throw InputError("not an RE2 pattern: " + expression_->error() +
                   (lacks_p ? "; write a named group as (?P<name>...)" : ""));
}

std::vector<std::string> Expectation::captures() const {
  std::vector<std::string> names;
  if (!expression_) return names;
  for (const auto& group : expression_->NamedCapturingGroups()) names.push_back(group.first);
  return names;
}

bool Expectation::matches(std::string_view line, const Variables& variables,
                          Variables& captured) const {
  if (kind_ == Kind::close) return false;
  const std::optional<std::string> filled = text_.fill(variables);
  if (!filled || kind_ == Kind::text) return filled == line;
  const auto expression =
      text_.names().empty()
          ? expression_
          : compile(text_, [&](const std::string& name) { return variables.at(name); });
  const auto& named = expression->NamedCapturingGroups();
  std::vector<re2::StringPiece> groups(named.empty() ? 0
                                                     : 1 + expression->NumberOfCapturingGroups());
  if (!expression->Match({line.data(), line.size()}, 0, line.size(), RE2::ANCHOR_BOTH,
                         groups.data(), static_cast<int>(groups.size())))
    return false;
  for (const auto& [name, group] : named) captured[name] = std::string(groups[group]);
  return true;
}

bool Expectation::may_overlap(const Expectation& other) const {
  if (kind_ == Kind::close || other.kind_ == Kind::close) return kind_ == other.kind_;
  if (is_literal() && other.is_literal()) return text_ == other.text_;
  if (is_literal()) return RE2::FullMatch(text_.text(), *with_any_values(other));
  if (other.is_literal()) return other.may_overlap(*this);
  constexpr int prefix_length = 64;
  std::array<std::string, 2> least;
  std::array<std::string, 2> most;
  return !with_any_values(*this)->PossibleMatchRange(&least[0], &most[0], prefix_length) ||
         !with_any_values(other)->PossibleMatchRange(&least[1], &most[1], prefix_length) ||
         (least[0] <= most[1] && least[1] <= most[0]);
}

TextTemplate Expectation::text_with(Variables variables) const {
  if (kind_ == Kind::pattern) {
    for (auto& entry : variables) entry.second = as_pattern(entry.second);
  }
  return text_.with(variables);
}

std::string Expectation::describe(const Variables& variables) const {
  if (kind_ == Kind::close) return "closing the connection";
  return (kind_ == Kind::pattern ? "a line that matches " : "") +
         quote(text_.with(variables).text());
}

}  // namespace sogtest
