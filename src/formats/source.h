#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace sogtest {

/// An input file in memory. Readers keep byte offsets, which become lines only for an error.
struct Source {
  std::string name;
  std::string bytes;

  static Source load(const std::filesystem::path& path);

  /// The bytes after any byte order mark. Throws InputError unless they are UTF-8.
  std::string_view text() const;

  [[noreturn]] void fail(std::size_t offset, const std::string& cause) const;
  [[noreturn]] void fail_at(const char* position, const std::string& cause) const {
    fail(static_cast<std::size_t>(position - bytes.data()), cause);
  }
};

}  // namespace sogtest
