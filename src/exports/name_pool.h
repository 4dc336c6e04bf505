#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace sogtest {

/// Makes names that any language or file system takes, from any text.
class NamePool {
 public:
  /// The prefix, then the text's ASCII letters and digits with an underscore for each run of
  /// others, then a number if that is taken. No two names differ only in letter case.
  std::string make(std::string_view prefix, std::string_view text);

 private:
  std::unordered_map<std::string, std::size_t> last_number_;
};

}  // namespace sogtest
