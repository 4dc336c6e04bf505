#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sogtest {

/// Streams JSON in a layout made for line diffs: the caller says which objects and lists get a
/// line for each member, and which stay on one line.
class JsonWriter {
 public:
  enum class Layout : std::uint8_t { lines, one_line };

  JsonWriter& open_object(Layout layout = Layout::lines) { return open('{', '}', layout); }
  JsonWriter& open_list(Layout layout = Layout::lines) { return open('[', ']', layout); }
  JsonWriter& close();

  JsonWriter& key(std::string_view name);
  JsonWriter& string(std::string_view text);
  JsonWriter& strings(const std::vector<std::string>& texts, Layout layout = Layout::lines);
  JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
  template <class Number>
  JsonWriter& number(Number value) {
    return literal(std::to_string(value));
  }

  /// A value that is JSON already.
  JsonWriter& literal(std::string_view text);

  std::string finish() && { return std::move(text_ += '\n'); }

 private:
  struct Level {
    char closer;
    Layout layout;
    bool is_empty = true;
  };

  JsonWriter& open(char opener, char closer, Layout layout);

  void new_line();

  std::string text_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

}  // namespace sogtest
