#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/source.h"
#include "mutation/objects.h"

namespace sogtest::mutation {

/// Where a running operator keeps a value: a bound name, `self`, or a choice that it has made.
enum class Slot : std::uint32_t {};

/// A constant, or a slot and the features to follow from it.
struct Term {
  std::optional<Slot> slot;
  std::vector<std::size_t> features;
  Datum constant = null;
  bool is_negated = false;
};

/// Only numbers have more than one term.
using Sum = std::vector<Term>;

struct Comparison {
  Sum left;
  Sum right;
  bool is_equality;
};

/// The objects of a type that meet the conditions, each in turn in the slot.
struct Query {
  Slot slot;
  TypeId type;
  std::vector<Comparison> conditions;
};

// clang-format off
struct ChooseObject { Query query; };
struct ChooseValue { Slot slot; std::vector<Datum> values; };
struct Create { Slot slot; TypeId type; };
struct Copy { Slot slot; Sum value; };
struct Assign { Term target; Sum value; };
struct Remove { Slot slot; };
struct RemoveAll { Query query; };
// clang-format on

using Instruction =
    std::variant<ChooseObject, ChooseValue, Create, Copy, Assign, Remove, RemoveAll>;

/// A straight list of instructions. Each way through its choices makes one mutant.
struct Operator {
  static constexpr std::size_t max_instructions = 256;

  std::string name;
  std::string fault;
  std::vector<Instruction> instructions;
  std::size_t slot_count = 0;
  bool is_shipped = false;
};

/// Reads operators in Wodel's notation for the graph's types, and adds their texts to the graph.
/// Statements outside any block form one operator, named after the file. Throws InputError.
std::vector<Operator> read_operators(const Source& source, ObjectGraph& graph, std::uint64_t seed);

}  // namespace sogtest::mutation
