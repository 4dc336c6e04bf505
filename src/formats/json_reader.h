#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json_tape.h"
#include "formats/model_fault.h"

namespace sogtest {

class JsonValue;

/// A parsed JSON file, whose errors can name the line and key of any value.
class JsonFile {
 public:
  /// Throws InputError unless the source, which must outlive this, is JSON.
  explicit JsonFile(const Source& source) : source_(&source), tape_(source) {}

  JsonValue root() const;

 private:
  friend class JsonValue;

  const Source* source_;
  JsonTape tape_;
};

/// A value in a JsonFile. Asking it for what it is not throws an InputError at its line.
class JsonValue {
 public:
  JsonValue(const JsonFile& file, std::uint32_t node) : file_(&file), node_(node) {}

  JsonValue operator[](const char* key) const;
  std::optional<JsonValue> find(const char* key) const;
  std::vector<JsonValue> items() const;
  /// The items of the list under the key; none if the key is missing or null.
  std::vector<JsonValue> items_of(const char* key) const;
  /// The string under the key; empty if the key is missing or null.
  std::string text_of(const char* key) const;
  /// Refuses any other key, as a misspelt one would be dropped.
  void allow_only(std::initializer_list<std::string_view> keys) const;

  using Members = std::vector<std::pair<std::string, JsonValue>>;
  /// In the order of their names.
  Members members() const;
  /// The members of the object under the key; none if the key is missing.
  Members members_of(const char* key) const;
  /// The value as JSON, on one line.
  std::string dump() const { return tape().dump(node_); }

  bool is_object() const { return kind() == JsonTape::Kind::object; }
  bool is_string() const { return kind() == JsonTape::Kind::string; }

  const std::string& string() const;
  std::vector<std::string> strings() const;
  /// The position of this string among the names.
  std::size_t one_of(std::span<const char* const> names) const;
  bool boolean() const;
  double number() const;
  std::int64_t integer() const;
  /// A whole number from 0 to `max`.
  std::int64_t count(std::int64_t max = INT64_MAX) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  const JsonTape& tape() const { return file_->tape_; }
  JsonTape::Kind kind() const { return tape().nodes[node_].kind; }
  std::uint32_t data_of(JsonTape::Kind expected, const char* complaint) const;
  template <class Visit>
  void for_each_member(Visit visit) const;

  const JsonFile* file_;
  std::uint32_t node_;
};

/// One of our own kinds of JSON file.
struct JsonFormat {
  const char* name;
  int version;
  const char* plural;     ///< What a message calls such files.
  const char* complaint;  ///< About a file of another kind.

  /// Throws InputError unless the object's `format` and `version` are these.
  void check(const JsonValue& root) const;
};

/// Calls `read` on each item, and reports a ModelFault at that item's line.
template <class Read>
void read_each(const std::vector<JsonValue>& items, Read read) {
  for (const JsonValue& item : items) {
    try {
      read(item);
    } catch (const ModelFault& fault) {
      item.fail(fault.what());
    }
  }
}

}  // namespace sogtest
