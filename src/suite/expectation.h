#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "suite/text_template.h"

namespace re2 {
class RE2;
}

namespace sogtest {

/// One thing that a connection should show: a line, or its end.
class Expectation {
 public:
  enum class Kind : std::uint8_t { text, pattern, close };

  /// Throws InputError for a pattern that RE2 does not take.
  Expectation(Kind kind, TextTemplate text);

  Kind kind() const { return kind_; }
  const TextTemplate& text() const { return text_; }
  bool is_literal() const { return kind_ == Kind::text && text_.names().empty(); }
  /// The names of the pattern's groups.
  std::vector<std::string> captures() const;

  /// Whether the whole line fits. Named groups are added to `captured`. A variable stands for its
  /// value and nothing else, also in a pattern.
  bool matches(std::string_view line, const Variables& variables, Variables& captured) const;
  /// False only if no line can fit both, whatever values their variables have.
  bool may_overlap(const Expectation& other) const;
  /// The text or pattern with these variables filled in, and the others left standing.
  TextTemplate text_with(Variables variables) const;
  std::string describe(const Variables& variables) const;

 private:
  Kind kind_;
  TextTemplate text_;
  std::shared_ptr<const re2::RE2> expression_;  ///< With each variable left empty.
};

}  // namespace sogtest
