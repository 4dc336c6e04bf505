#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/program.h"

namespace sogtest {

/// Thrown in place of running a command, when the user asked for text about it.
struct HelpRequested {
  std::string text;
};

/// The options of one command, each declared once with its target, range and help.
/// A name is written "output,o" to give it a short form.
class CommandLine {
 public:
  struct About {
    const char* name;
    const char* purpose;
    const char* example;
  };

  CommandLine(About about, Arguments arguments) : about_(about), arguments_(std::move(arguments)) {}

  /// A required argument without a name; they come in the order of their declaration.
  void operand(const char* meta, std::string& target);
  /// Lets the last operand be given as an option too.
  void operand_as_option(const char* name, const char* help);
  /// Any number of arguments after the required ones.
  void more_operands(const char* meta, std::vector<std::string>& target);
  void flag(const char* name, bool& target, const char* help);
  void text(const char* name, const char* meta, std::optional<std::string>& target,
            const char* help);
  void repeated(const char* name, const char* meta, std::vector<std::string>& target,
                const char* help);
  /// The first choice is the default.
  void choice(const char* name, std::vector<std::string> choices, std::string& target,
              const char* help);
  /// One of the names, which are indexed by an enumeration; the target keeps its value by default.
  template <class Enum>
  void choice(const char* name, std::span<const char* const> names, std::optional<Enum>& target,
              const char* help) {
    one_of(name, {names.begin(), names.end()}, help,
           [&target](std::size_t index) { target = static_cast<Enum>(index); });
  }
  void seconds(const char* name, double& target, const char* help);
  void seconds(const char* name, std::optional<double>& target, const char* help);

  template <class Integer>
  void number(const char* name, const char* meta, Integer& target, std::int64_t min,
              std::int64_t max, const char* help) {
    integer(name, meta, min, max, with_default(help, std::to_string(target)),
            [&target](std::int64_t value) { target = static_cast<Integer>(value); });
  }
  template <class Integer>
  void number(const char* name, const char* meta, std::optional<Integer>& target, std::int64_t min,
              std::int64_t max, const char* help) {
    integer(name, meta, min, max, help,
            [&target](std::int64_t value) { target = static_cast<Integer>(value); });
  }

  /// Fills the targets. Throws InputError or HelpRequested.
  void parse() const;

 private:
  enum class Arity : std::uint8_t { flag, optional, last_operand, repeated };
  struct Option {
    std::string name;
    std::string meta;
    std::string help;
    Arity arity;
    /// Throws InputError with what it expected.
    std::function<void(const std::string&)> store;
  };

  static std::string with_default(const char* help, const std::string& value);
  void integer(const char* name, const char* meta, std::int64_t min, std::int64_t max,
               std::string help, std::function<void(std::int64_t)> store);
  void one_of(const char* name, std::vector<std::string> choices, std::string help,
              std::function<void(std::size_t)> store);
  void duration(const char* name, std::string help, std::function<void(double)> store);
  void store_operand(std::size_t position, const std::string& value) const;
  std::string usage() const;
  [[noreturn]] void fail(const std::string& cause) const;

  About about_;
  Arguments arguments_;
  std::vector<std::pair<const char*, std::string*>> operands_;
  std::pair<const char*, std::vector<std::string>*> more_operands_{};
  std::vector<Option> options_;
};

}  // namespace sogtest
