#include "suite/expectation.h"

#include <re2/re2.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::shared_ptr<const RE2> compile(const TextTemplate& pattern,
                                   const TextTemplate::Lookup& lookup) {
  const auto as_group = [&](const std::string& name) { return as_pattern(lookup(name)); };
  return std::make_shared<RE2>(pattern.fill(as_group), RE2::Quiet);
}

}  // namespace

std::string as_pattern(const std::string& value) {
  return "(?:" + RE2::QuoteMeta(value) + ")";
}

Expectation::Expectation(Kind kind, TextTemplate text) : kind_(kind), text_(std::move(text)) {
  if (kind != Kind::pattern) return;
  expression_ = compile(text_, [](const std::string& /*name*/) { return std::string(); });
  if (!expression_->ok()) throw InputError("not an RE2 pattern: " + expression_->error());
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

std::string Expectation::describe(const Variables& variables) const {
  if (kind_ == Kind::close) return "closing the connection";
  return (kind_ == Kind::pattern ? "a line that matches " : "") +
         quote(text_.with(variables).text());
}

}  // namespace sogtest
