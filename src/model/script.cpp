#include "model/script.h"

#include <cstdlib>

namespace sogtest {
namespace {

using Op = Script::Op;

std::int64_t number_of(Value value) {
  return value >> 1;
}

Value checked(std::int64_t number) {
  if (std::abs(number) > max_script_integer) throw ScriptOverflow();
  return integer_value(number);
}

Value product(std::int64_t a, std::int64_t b) {
  if (a != 0 && std::abs(b) > max_script_integer / std::abs(a)) throw ScriptOverflow();
  return integer_value(a * b);
}

/// `unset` spreads to the result, unless JavaScript would not have looked at that operand.
Value combine(Op op, Value left, Value right) {
  const std::int64_t a = number_of(left);
  const std::int64_t b = number_of(right);
  if (left == unset) return unset;
  if (op == Op::logical_and) return a != 0 ? right : left;
  if (op == Op::logical_or) return a != 0 ? left : right;
  if (right == unset) return unset;
  // clang-format off
  switch (op) {
    case Op::equal:         return boolean_value(a == b);
    case Op::unequal:       return boolean_value(a != b);
    case Op::identical:     return boolean_value(left == right);
    case Op::not_identical: return boolean_value(left != right);
    case Op::less:          return boolean_value(a < b);
    case Op::at_most:       return boolean_value(a <= b);
    case Op::greater:       return boolean_value(a > b);
    case Op::at_least:      return boolean_value(a >= b);
    case Op::add:           return checked(a + b);
    case Op::subtract:      return checked(a - b);
    case Op::multiply:      return product(a, b);
    default:                return b == 0 ? unset : integer_value(a % b);
  }
  // clang-format on
}

}  // namespace

std::string describe_value(Value value) {
  if (value == unset) return "undefined";
  if (value % 2 == 0) return std::to_string(number_of(value));
  return value == boolean_value(true) ? "true" : "false";
}

bool Script::run(Values& variables) const {
  Values stack;
  for (const auto [op, operand] : code) {
    if (op == Op::push || op == Op::load) {
      stack.push_back(op == Op::push ? operand : variables[operand]);
      continue;
    }
    const Value top = stack.back();
    stack.pop_back();
    if (op == Op::store || op == Op::require) {
      if (top == unset || (op == Op::require && number_of(top) == 0)) return false;
      if (op == Op::store) variables[operand] = top;
    } else if (op == Op::logical_not) {
      stack.push_back(combine(Op::equal, integer_value(0), top));
    } else if (op == Op::negate) {
      stack.push_back(combine(Op::subtract, integer_value(0), top));
    } else {
      stack.back() = combine(op, stack.back(), top);
    }
  }
  return true;
}

}  // namespace sogtest
