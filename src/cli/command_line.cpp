#include "cli/command_line.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/format.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

namespace po = boost::program_options;

template <class Number>
std::optional<Number> parse_between(std::string_view text, Number min, Number max) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() && end == text.end() && value >= min && value <= max) return value;
  return std::nullopt;
}

std::string long_name(const std::string& name) {
  return name.substr(0, name.find(','));
}

/// "a, b or c", of two or more.
std::string either_of(const std::vector<std::string>& choices) {
  return fmt::format("{} or {}", fmt::join(choices.begin(), choices.end() - 1, ", "),
                     choices.back());
}

}  // namespace

std::string CommandLine::with_default(const char* help, const std::string& value) {
  return fmt::format("{} (default {})", help, value);
}

void CommandLine::operand(const char* meta, std::string& target) {
  operands_.emplace_back(meta, &target);
}

void CommandLine::operand_as_option(const char* name, const char* help) {
  std::string* const target = operands_.back().second;
  options_.push_back({name, operands_.back().first, help, Arity::last_operand,
                      [target](const auto& value) { *target = value; }});
}

void CommandLine::more_operands(const char* meta, std::vector<std::string>& target) {
  more_operands_ = {meta, &target};
}

void CommandLine::flag(const char* name, bool& target, const char* help) {
  options_.push_back({name, "", help, Arity::flag, [&](const auto& /*value*/) { target = true; }});
}

void CommandLine::text(const char* name, const char* meta, std::optional<std::string>& target,
                       const char* help) {
  options_.push_back(
      {name, meta, help, Arity::optional, [&](const auto& value) { target = value; }});
}

void CommandLine::repeated(const char* name, const char* meta, std::vector<std::string>& target,
                           const char* help) {
  options_.push_back({name, meta, fmt::format("{} (may be repeated)", help), Arity::repeated,
                      [&](const auto& value) { target.push_back(value); }});
}

void CommandLine::choice(const char* name, std::vector<std::string> choices, std::string& target,
                         const char* help) {
  target = choices.front();
  const auto store = [&target, choices](std::size_t index) { target = choices[index]; };
  one_of(name, std::move(choices), with_default(help, target), store);
}

void CommandLine::one_of(const char* name, std::vector<std::string> choices, std::string help,
                         std::function<void(std::size_t)> store) {
  std::string meta = fmt::format("{}", fmt::join(choices, "|"));
  auto find_and_store = [choices = std::move(choices),
                         store = std::move(store)](const std::string& value) {
    const auto found = std::ranges::find(choices, value);
    if (found == choices.end()) throw InputError(either_of(choices));
    store(static_cast<std::size_t>(found - choices.begin()));
  };
  options_.push_back(
      {name, std::move(meta), std::move(help), Arity::optional, std::move(find_and_store)});
}

void CommandLine::seconds(const char* name, double& target, const char* help) {
  duration(name, with_default(help, fmt::format("{:g}", target)),
           [&target](double value) { target = value; });
}

void CommandLine::seconds(const char* name, std::optional<double>& target, const char* help) {
  duration(name, help, [&target](double value) { target = value; });
}

void CommandLine::duration(const char* name, std::string help, std::function<void(double)> store) {
  auto parse_and_store = [store = std::move(store)](const std::string& text) {
    const auto value = parse_between(text, 0.001, 1e7);
    if (!value) throw InputError("seconds, from 0.001 to 10000000");
    store(*value);
  };
  options_.push_back(
      {name, "SECONDS", std::move(help), Arity::optional, std::move(parse_and_store)});
}

void CommandLine::integer(const char* name, const char* meta, std::int64_t min, std::int64_t max,
                          std::string help, std::function<void(std::int64_t)> store) {
  auto parse_and_store = [min, max, store = std::move(store)](const std::string& text) {
    const auto value = parse_between(text, min, max);
    if (!value) throw InputError(fmt::format("a whole number from {} to {}", min, max));
    store(*value);
  };
  options_.push_back({name, meta, std::move(help), Arity::optional, std::move(parse_and_store)});
}

std::string CommandLine::usage() const {
  std::string text = fmt::format("Usage: sogtest {}", about_.name);
  for (const auto& operand : operands_) text += fmt::format(" {}", operand.first);
  if (more_operands_.first != nullptr) text += fmt::format(" [{}...]", more_operands_.first);
  return text + " [OPTIONS]";
}

void CommandLine::fail(const std::string& cause) const {
  throw InputError(
      fmt::format("{}\n{}\n'sogtest {} --help' lists the options.", cause, usage(), about_.name));
}

void CommandLine::store_operand(std::size_t position, const std::string& value) const {
  if (position < operands_.size()) {
    *operands_[position].second = value;
  } else if (more_operands_.second != nullptr) {
    more_operands_.second->push_back(value);
  } else {
    fail("unexpected argument " + quote(value));
  }
}

void CommandLine::parse() const {
  constexpr unsigned help_width = 100;
  // An option with a long list of choices gets its own line, and does not squeeze all the texts.
  constexpr unsigned text_width = 70;
  po::options_description description("Options", help_width, text_width);
  for (const Option& option : options_) {
    if (option.arity == Arity::flag) {
      description.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      description.add_options()(option.name.c_str(),
                                po::value<std::string>()->value_name(option.meta),
                                option.help.c_str());
    }
  }
  description.add_options()("help,h", "Show this text");

  std::vector<po::option> given;
  try {
    // Abbreviations are off: each new option could break a script that used one.
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    given = po::command_line_parser(arguments_).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name();
    std::vector<std::string> names;
    for (const Option& option : options_) names.push_back("--" + long_name(option.name));
    fail(fmt::format("there is no option {}{}", quote(typed),
                     suggestion(typed.substr(0, typed.find('=')), names)));
  } catch (const po::error& error) {
    fail(error.what());
  }
  if (std::ranges::find(given, "help", &po::option::string_key) != given.end()) {
    std::ostringstream list;
    list << description;
    throw HelpRequested{fmt::format("{}.\n\n{}\n\n{}\nExample:\n  sogtest {} {}\n", about_.purpose,
                                    usage(), list.str(), about_.name, about_.example)};
  }

  std::size_t operand_count = 0;
  std::set<std::string> seen;
  for (const po::option& item : given) {
    const std::string value = item.value.empty() ? "" : item.value.front();
    if (item.string_key.empty()) {
      store_operand(operand_count++, value);
      continue;
    }
    const Option& option = *std::ranges::find(options_, item.string_key,
                                              [](const Option& o) { return long_name(o.name); });
    if (!seen.insert(option.name).second && option.arity != Arity::repeated) {
      fail(fmt::format("--{} is given twice", item.string_key));
    }
    try {
      option.store(value);
    } catch (const InputError& expected) {
      fail(fmt::format("--{} takes {}, not {}", item.string_key, expected.what(), quote(value)));
    }
  }
  for (const Option& option : options_) {
    if (option.arity != Arity::last_operand || !seen.contains(option.name)) continue;
    if (operand_count == operands_.size())
      fail(fmt::format("{} is given twice, once as --{}", option.meta, option.name));
    if (operand_count + 1 == operands_.size()) ++operand_count;
  }
  if (operand_count < operands_.size())
    fail(fmt::format("{} is missing", operands_[operand_count].first));
}

}  // namespace sogtest
