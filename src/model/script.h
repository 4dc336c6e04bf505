#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace sogtest {

/// A boolean or an integer, as JavaScript has them: twice the number, plus one for a boolean.
using Value = std::int64_t;
using Values = std::vector<Value>;

constexpr Value integer_value(std::int64_t number) {
  return 2 * number;
}
constexpr Value boolean_value(bool truth) {
  return truth ? 3 : 1;
}
/// What a variable holds before its first assignment.
constexpr Value unset = -1;
/// Past this, JavaScript's integers are no longer exact.
constexpr std::int64_t max_script_integer = (std::int64_t{1} << 53) - 1;

std::string describe_value(Value value);

class ScriptOverflow : public std::overflow_error {
 public:
  ScriptOverflow() : std::overflow_error("a variable would pass 2^53") {}
};

/// A guard or an action: its text, and its code for a stack machine.
struct Script {
  enum class Op : std::uint8_t {
    push,
    load,
    store,
    require,
    logical_not,
    negate,
    logical_and,
    logical_or,
    equal,
    unequal,
    identical,
    not_identical,
    less,
    at_most,
    greater,
    at_least,
    add,
    subtract,
    multiply,
    remainder,
  };
  struct Instruction {
    Op op;
    std::int64_t operand = 0;  ///< The value to push, or the number of a variable.
  };

  std::string text;
  std::vector<Instruction> code;

  /// Returns false if a guard does not hold, or if the script has no boolean or integer result, as
  /// when it reads an unset variable. Throws ScriptOverflow.
  bool run(Values& variables) const;
};

}  // namespace sogtest
