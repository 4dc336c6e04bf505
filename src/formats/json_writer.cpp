#include "formats/json_writer.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace sogtest {

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
  literal({&opener, 1});
  const bool inside_line = !levels_.empty() && levels_.back().layout == Layout::one_line;
  levels_.push_back({closer, inside_line ? Layout::one_line : layout});
  return *this;
}

JsonWriter& JsonWriter::close() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == Layout::lines && !level.is_empty) new_line();
  text_ += level.closer;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  text_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, is_plain)) {
    return literal(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  literal("\"");
  text_.append(text) += '"';
  return *this;
}

JsonWriter& JsonWriter::strings(const std::vector<std::string>& texts, Layout layout) {
  open_list(layout);
  for (const std::string& text : texts) string(text);
  return close();
}

JsonWriter& JsonWriter::literal(std::string_view text) {
  if (!after_key_ && !levels_.empty()) {
    Level& level = levels_.back();
    if (!level.is_empty) text_ += level.layout == Layout::lines ? "," : ", ";
    if (level.layout == Layout::lines) new_line();
    level.is_empty = false;
  }
  after_key_ = false;
  text_ += text;
  return *this;
}

void JsonWriter::new_line() {
  text_ += '\n';
  text_.append(2 * levels_.size(), ' ');
}

}  // namespace sogtest
