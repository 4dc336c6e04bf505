#include "exports/name_pool.h"

#include <cctype>

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {

std::string NamePool::make(std::string_view prefix, std::string_view text) {
  constexpr std::size_t max_length = 60;
  std::string words;
  for (const char c : text.substr(0, max_length)) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      words += c;
    } else if (!words.empty() && words.back() != '_') {
      words += '_';
    }
  }
  if (words.ends_with('_')) words.pop_back();
  const std::string stem = std::string(prefix) + (words.empty() ? "x" : words);
  std::string name = stem;
  while (!last_number_.try_emplace(lower_case(name), 1).second)
    name = fmt::format("{}_{}", stem, ++last_number_[lower_case(stem)]);
  return name;
}

}  // namespace sogtest
