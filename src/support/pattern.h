#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace sogtest {

/// What a user writes to pick names: a name itself, or an RE2 expression for the whole name.
/// Names such as `?coin` or `send(1)` thus need no escaping.
class Pattern {
 public:
  explicit Pattern(std::string text);

  bool matches(std::string_view name) const;

  /// Throws the InputError for a pattern given to `option` that picked no `noun`.
  [[noreturn]] void fail_unmatched(std::string_view option, std::string_view noun) const;

 private:
  std::string text_;
  std::shared_ptr<const re2::RE2> expression_;
};

}  // namespace sogtest
