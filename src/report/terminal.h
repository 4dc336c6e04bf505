#pragma once

#include <string>

#include <fmt/core.h>

#include "suite/suite.h"

namespace sogtest {

/// An indented line for each of the first items. One more counts the others, and ends in `rest`.
template <class Item, class Describe>
std::string first_few(const std::vector<Item>& items, Describe describe_item,
                      std::string_view rest) {
  constexpr std::size_t shown = 10;
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), shown); ++i)
    text += fmt::format("  {}\n", describe_item(items[i]));
  if (items.size() > shown) text += fmt::format("  and {} more{}\n", items.size() - shown, rest);
  return text;
}

/// The first names, quoted, and how many more there are.
std::string quote_first_few(const std::vector<std::string>& names, std::size_t shown);

/// Indented lines for the messages that the bindings leave out, which may be meant or forgotten.
std::string describe_unbound(const Specification& specification);

/// Coverage, cost and how the labels were read, with the first dead and unknown targets.
std::string describe(const Suite& suite);

}  // namespace sogtest
