#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace sogtest {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

using Names = std::initializer_list<std::string_view>;
bool is_among(std::string_view name, Names names);

/// The text trimmed, with each line break and the blanks around it turned into one space.
std::string on_one_line(std::string_view text);

/// The length of the longest prefix that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);

/// The line, counted from 1, that holds the byte at `offset`.
std::size_t line_at(std::string_view text, std::size_t offset);

/// Untrusted text made safe for a message: quoted, escaped, and cut if it is long.
std::string quote(std::string_view text);

/// "; did you mean ...?" with the name that the fewest edits make of `typed`; empty if none
/// is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

/// "1 test", "2 tests".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace sogtest
