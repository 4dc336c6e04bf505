#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sogtest {

/// The bytes of an input file. Throws InputError if it is unreadable or past the size limit.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step: a failure or a signal leaves the old one whole.
/// Throws EnvironmentError.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// Throws EnvironmentError if the text could not be written.
void print(std::string_view text);

}  // namespace sogtest
