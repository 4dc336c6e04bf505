#include "support/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/locale/utf.hpp>
#include <fmt/format.h>

namespace sogtest {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

bool is_among(std::string_view name, Names names) {
  return std::ranges::find(names, name) != names.end();
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (text = trimmed(text); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (!line.empty()) line += ' ';
    line += trimmed(text.substr(0, end));
    text = trimmed(text.substr(end));
  }
  return line;
}

std::size_t valid_utf8_length(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* const start = next;
    const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
    if (point == utf::illegal || point == utf::incomplete) return start - text.begin();
  }
  return text.size();
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 200;
  if (text.size() > longest) return quote(text.substr(0, longest)) + "...";
  const std::size_t valid = valid_utf8_length(text);
  std::string escaped = fmt::format("{:?}", text.substr(0, valid));
  escaped.pop_back();
  for (const unsigned char byte : text.substr(valid)) escaped += fmt::format("\\x{:02x}", byte);
  return escaped + '"';
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t compared = 100;
  typed = typed.substr(0, compared);
  const auto edit_distance = [&](std::string_view name) {
    std::vector<std::size_t> row(typed.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : name.substr(0, compared)) {
      std::size_t diagonal = row[0]++;
      for (std::size_t i = 1; i < row.size(); ++i) {
        diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1,
                                                   diagonal + (letter == typed[i - 1] ? 0 : 1)}));
      }
    }
    return row.back();
  };
  const std::size_t letters = typed.size() - std::ranges::count(typed, '-');
  const auto distance = [&](std::string_view name) -> std::size_t {
    const bool is_cut_short = letters >= 3 && name.starts_with(typed);
    return is_cut_short || std::ranges::is_permutation(name, typed) ? 0 : edit_distance(name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > (letters + 1) / 3) return "";
  return fmt::format("; did you mean {}?", quote(*nearest));
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace sogtest
