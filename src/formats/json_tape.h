#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <variant>
#include <vector>

#include "formats/source.h"

namespace sogtest {

/// A JSON text as its values and keys in order, eight bytes each, with each distinct string held
/// once. A suite repeats a few strings millions of times, and a tree would take ten times its size.
struct JsonTape {
  enum class Kind : std::uint8_t { null, boolean, number, string, list, object };
  using Number = std::variant<std::uint64_t, std::int64_t, double>;

  struct Node {
    Kind kind;
    /// A boolean itself, a place among the numbers or strings, or the node after a list or object.
    /// An object holds its keys and values in turn.
    std::uint32_t data;
  };

  /// Throws InputError unless the source is JSON.
  explicit JsonTape(const Source& source);

  /// The node that follows the whole value.
  std::uint32_t after(std::uint32_t node) const {
    return nodes[node].kind >= Kind::list ? nodes[node].data : node + 1;
  }
  const std::string& string(std::uint32_t node) const { return strings[nodes[node].data]; }

  /// The keys and positions that lead to the value, such as `/tests/0/id`.
  std::string pointer_to(std::uint32_t node) const;
  /// The value as JSON on one line, with its keys in order.
  std::string dump(std::uint32_t node) const;

  std::vector<Node> nodes;
  std::deque<std::string> strings;
  std::vector<Number> numbers;
};

/// Where a node of the source's tape stands, found by reading the text again.
const char* position_of(const Source& source, std::uint32_t node);

}  // namespace sogtest
