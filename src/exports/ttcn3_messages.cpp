#include "exports/ttcn3_messages.h"

#include <algorithm>
#include <set>

#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>
#include <re2/re2.h>

#include "exports/ttcn3_pattern.h"
#include "exports/ttcn3_text.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::string as_comment(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + text + '"';
}

/// A pattern's own words and the names of its groups, without escapes, sets and counts.
std::string without_syntax(std::string pattern) {
  static const RE2 syntax(R"(\\.|\(\?P|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\})");
  RE2::GlobalReplace(&pattern, syntax, " ");
  return pattern;
}

}  // namespace

Ttcn3Messages::Ttcn3Messages(const Bindings& bindings) : bindings_(&bindings) {
  for (const std::string& name : bindings.connections)
    connections_.push_back(names_.make("conn_", name));
  if (connections_.empty()) connections_.emplace_back("sut");
}

std::string Ttcn3Messages::variable(const std::string& name) {
  const auto [entry, is_new] = variables_.try_emplace(name);
  if (is_new) entry->second = names_.make("v_", name);
  return entry->second;
}

std::string Ttcn3Messages::instance(const std::string& body, const TextTemplate& text,
                                    const Variables& values) {
  const bool is_pattern = body.starts_with("pattern");
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const std::string& used : std::set(text.names().begin(), text.names().end())) {
    const auto value = values.find(used);
    parameters.push_back("Line " + parameter(used));
    arguments.push_back(value == values.end() ? variable(used)
                                              : ttcn3_string(TextTemplate(value->second)));
    if (is_pattern) arguments.back() = fmt::format("f_literally({})", arguments.back());
  }
  const auto listed = [](const std::vector<std::string>& items) {
    return items.empty() ? "" : fmt::format("({})", fmt::join(items, ", "));
  };
  const auto [entry, is_new] = templates_.try_emplace(body);
  if (is_new) {
    entry->second = is_pattern ? names_.make("t_like_", without_syntax(text.text()))
                               : names_.make("t_", text.text());
    if (is_pattern) declarations_ += fmt::format("// In RE2: {}\n", as_comment(text.text()));
    declarations_ +=
        fmt::format("template Line {}{} := {};\n", entry->second, listed(parameters), body);
  }
  return entry->second + listed(arguments);
}

std::string Ttcn3Messages::sending(const Stimulus& stimulus, const Variables& values) {
  const std::string& to = connection(stimulus.channel);
  if (stimulus.lines.empty())
    return fmt::format("  wire[{}].send('{}'O);\n", to, boost::algorithm::hex(stimulus.bytes));
  const auto is_captured = [&](const std::string& used) {
    return !values.contains(used) && !bindings_->fresh.contains(used);
  };
  std::string statements;
  for (const TextTemplate& line : stimulus.lines) {
    const std::string body = ttcn3_string(line, std::bind_front(&Ttcn3Messages::parameter, this));
    const std::string message = instance(body, line, values);
    statements += std::ranges::any_of(line.names(), is_captured)
                      ? fmt::format("  f_send_checked({}, {});\n", to, message)
                      : fmt::format("  wire[{}].send({});\n", to, message);
  }
  return statements;
}

std::string Ttcn3Messages::matching(const Expectation& item, const Variables& values) {
  const TextTemplate::Lookup lookup = std::bind_front(&Ttcn3Messages::parameter, this);
  const std::string body = item.kind() == Expectation::Kind::pattern
                               ? ttcn3_pattern(item.text(), lookup).expression
                               : ttcn3_string(item.text(), lookup);
  return instance(body, item.text(), values);
}

std::vector<std::string> Ttcn3Messages::capturing(const Expectation& item,
                                                  const Variables& values) {
  if (item.captures().empty()) return {};
  const std::string matched = matching(item, values);
  std::vector<std::string> statements;
  // A variable that the pattern both reads and captures must keep its old value for the others.
  std::optional<std::string> last;
  for (const auto& [name, group] : ttcn3_pattern(item.text(), std::identity()).groups) {
    std::string statement =
        fmt::format("{} := regexp(line, {}, {});", variable(name), matched, group);
    if (std::ranges::count(item.text().names(), name) == 0) {
      statements.push_back(std::move(statement));
    } else if (std::exchange(last, std::move(statement))) {
      throw InputError(
          "TTCN-3 cannot express a pattern that replaces several of its own variables: " +
          quote(item.text().text()));
    }
  }
  if (last) statements.push_back(*last);
  return statements;
}

std::string Ttcn3Messages::connection_declarations() const {
  std::string text;
  for (std::size_t channel = 0; channel < connections_.size(); ++channel)
    text += fmt::format("const integer {} := {};\n", connections_[channel], channel);
  return text;
}

std::string Ttcn3Messages::variable_declarations() const {
  std::string text;
  for (const auto& entry : variables_)
    text += fmt::format("  var Line {} := c_no_value;\n", entry.second);
  return text;
}

}  // namespace sogtest
