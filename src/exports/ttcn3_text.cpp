#include "exports/ttcn3_text.h"

#include <vector>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

namespace sogtest {
namespace {

/// Tools differ on what a backslash means in a string, so it is not plain.
bool is_plain(char32_t c) {
  return c >= ' ' && c <= '~' && c != '\\';
}

std::string quadruple(std::uint32_t c) {
  return fmt::format("0, {}, {}, {}", c >> 16U, (c >> 8U) & 0xffU, c & 0xffU);
}

}  // namespace

std::string ttcn3_string(const TextTemplate& text, const TextTemplate::Lookup& identifier_of) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < text.pieces().size(); ++i) {
    if (i > 0) parts.push_back(identifier_of(text.names()[i - 1]));
    bool is_quoting = false;
    for (const char32_t c : boost::locale::conv::utf_to_utf<char32_t>(text.pieces()[i])) {
      if (!is_plain(c)) parts.push_back(fmt::format("char({})", quadruple(c)));
      if (is_plain(c) && !is_quoting) parts.emplace_back(R"("")");
      is_quoting = is_plain(c);
      if (is_quoting)
        parts.back().insert(parts.back().size() - 1, c == '"' ? 2 : 1, static_cast<char>(c));
    }
  }
  return parts.empty() ? R"("")" : fmt::format("{}", fmt::join(parts, " & "));
}

std::string ttcn3_character(char32_t c) {
  if (!is_plain(c) || c == '"') return fmt::format("\\q{{{}}}", quadruple(c));
  const bool is_special =
      std::u32string_view(U"?*[]-^|()#+{}").find(c) != std::u32string_view::npos;
  return std::string(is_special ? "\\" : "") + static_cast<char>(c);
}

}  // namespace sogtest
