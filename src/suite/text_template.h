#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sogtest {

/// Parameters, fresh values and captured values, by name.
using Variables = std::map<std::string, std::string>;

inline void overwrite(Variables& variables, const Variables& newer) {
  for (const auto& [name, value] : newer) variables[name] = value;
}

/// Text in which `${name}` stands for a variable, and `$${` for a plain `${`.
class TextTemplate {
 public:
  using Lookup = std::function<std::string(const std::string& name)>;

  /// Text that is taken as it is.
  explicit TextTemplate(std::string literal = {}) : texts_{std::move(literal)} {}
  /// Nothing if a `${` is not closed.
  static std::optional<TextTemplate> parse(std::string_view source);

  const std::vector<std::string>& names() const { return names_; }
  /// The plain text before each name, and after the last.
  const std::vector<std::string>& pieces() const { return texts_; }
  std::string fill(const Lookup& lookup) const;
  /// Nothing if a variable has no value.
  std::optional<std::string> fill(const Variables& variables) const;
  /// The template with these variables filled in, and the others left standing.
  TextTemplate with(const Variables& variables) const;
  /// The text itself if it has no variable; else what `parse` would take.
  std::string text() const;

  bool operator==(const TextTemplate&) const = default;

 private:
  std::vector<std::string> texts_;
  std::vector<std::string> names_;
};

}  // namespace sogtest
