#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "model/ids.h"

namespace sogtest::exploration {

enum class ValueId : std::uint32_t { null };

/// The distinct JSON values that nodes have sent or reported. Equal values have one id.
class Values {
 public:
  Values() { intern("null"); }
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;

  /// The text must be in the normal form of `JsonValue::dump`.
  ValueId intern(std::string json);
  ValueId intern_string(std::string_view text);

  const std::string& json(ValueId value) const { return *texts_[value]; }
  /// The text of a value that is a string.
  std::string string(ValueId value) const;

  /// The value with each word, a run of letters and digits, of its strings and keys replaced.
  using Rewording = std::function<std::string_view(std::string_view word)>;
  ValueId reworded(ValueId value, const Rewording& rewording);

  std::size_t bytes() const { return bytes_; }

 private:
  std::unordered_map<std::string, ValueId> ids_;
  IdVector<ValueId, const std::string*> texts_;
  std::size_t bytes_ = 0;
};

/// Sixteen hexadecimal digits, which are the same for the same text on every machine.
std::string digest_of(std::string_view text);

/// What an entry of a hash table takes beside its content, for counting memory.
constexpr std::size_t bytes_per_entry = 96;

constexpr bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

}  // namespace sogtest::exploration
