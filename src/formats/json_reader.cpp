#include "formats/json_reader.h"

#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace sogtest {
namespace {

using nlohmann::json;

constexpr std::size_t max_nesting = 64;

/// Finds where a parsed value stands in the text, by reading the text again beside the parsed tree.
class Locator : public json::json_sax_t {
 public:
  Locator(std::string_view text, const json* root, const json* wanted)
      : input_{std::string(text)}, next_(root), wanted_(wanted) {}

  void run() { json::sax_parse(input_, this); }
  std::size_t offset() { return input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); }

  std::string pointer() const {
    std::string path;
    for (const Level& level : levels_) {
      path += "/" + (level.is_array ? std::to_string(level.count - 1) : level.key);
    }
    return path;
  }

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(std::int64_t /*value*/) override { return value(); }
  bool number_unsigned(std::uint64_t /*value*/) override { return value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return value(); }
  bool string(std::string& /*value*/) override { return value(); }
  bool binary(binary_t& /*value*/) override { return value(); }
  bool start_object(std::size_t /*size*/) override { return value() && enter(false); }
  bool start_array(std::size_t /*size*/) override { return value() && enter(true); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(std::string& name) override {
    const json* parent = levels_.back().value;
    next_ = parent != nullptr && parent->contains(name) ? &parent->at(name) : nullptr;
    levels_.back().key = name;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    return false;
  }

 private:
  struct Level {
    const json* value;
    bool is_array;
    std::size_t count = 0;
    std::string key;
  };

  bool value() {
    if (!levels_.empty() && levels_.back().is_array) {
      const json* parent = levels_.back().value;
      const std::size_t index = levels_.back().count++;
      const bool known = parent != nullptr && parent->is_array() && index < parent->size();
      next_ = known ? &parent->at(index) : nullptr;
    }
    return next_ != wanted_;
  }
  bool enter(bool is_array) {
    levels_.push_back({next_, is_array});
    return true;
  }
  bool leave() {
    levels_.pop_back();
    return true;
  }

  std::istringstream input_;
  const json* next_;
  const json* wanted_;
  std::vector<Level> levels_;
};

/// Refuses deep nesting before parsing builds it, as each level costs far more than its bracket.
void check_nesting(const Source& source, std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"') in_string = !in_string;
    if (in_string) {
      at += byte == '\\' ? 1 : 0;
    } else if ((byte == '[' || byte == '{') && ++depth > max_nesting) {
      source.fail_at(&text[at], fmt::format("JSON nested deeper than {} levels", max_nesting));
    } else if ((byte == ']' || byte == '}') && depth > 0) {
      --depth;
    }
  }
}

}  // namespace

JsonFile::JsonFile(const Source& source) : source_(&source) {
  const std::string_view text = source.text();
  check_nesting(source, text);
  try {
    root_ = std::make_unique<json>(json::parse(text));
  } catch (const json::parse_error& error) {
    const std::string_view message = error.what();
    source.fail_at(text.data() + std::min(error.byte - 1, text.size()),
                   fmt::format("malformed JSON{}", message.substr(message.find(": "), 200)));
  } catch (const json::out_of_range&) {
    source.fail(0, "a number in this file is too large");
  }
}

JsonFile::~JsonFile() = default;

JsonValue JsonFile::root() const {
  return {*this, *root_};
}

void JsonFile::fail(const json& value, const std::string& cause) const {
  const std::string_view text = source_->text();
  Locator locator(text, root_.get(), &value);
  locator.run();
  const std::string pointer = locator.pointer();
  source_->fail_at(text.data() + locator.offset() - 1,
                   pointer.empty() ? cause : fmt::format("{}: {}", pointer, cause));
}

std::optional<JsonValue> JsonValue::find(const char* key) const {
  if (!value_->is_object()) fail("expected an object");
  const auto member = value_->find(key);
  if (member == value_->end()) return std::nullopt;
  return JsonValue(*file_, *member);
}

JsonValue JsonValue::operator[](const char* key) const {
  if (const auto member = find(key)) return *member;
  fail(fmt::format("the key {} is missing", quote(key)));
}

std::vector<JsonValue> JsonValue::items() const {
  if (!value_->is_array()) fail("expected a list");
  std::vector<JsonValue> items;
  items.reserve(value_->size());
  for (const json& item : *value_) items.emplace_back(*file_, item);
  return items;
}

std::vector<JsonValue> JsonValue::items_of(const char* key) const {
  const auto list = find(key);
  return list && !list->value_->is_null() ? list->items() : std::vector<JsonValue>();
}

std::string JsonValue::text_of(const char* key) const {
  const auto text = find(key);
  return text && !text->value_->is_null() ? text->string() : std::string();
}

void JsonValue::allow_only(std::initializer_list<std::string_view> keys) const {
  if (!value_->is_object()) fail("expected an object");
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    if (is_among(member.key(), keys)) continue;
    file_->fail(*member, "unknown key " + quote(member.key()) +
                             suggestion(member.key(), {keys.begin(), keys.end()}));
  }
}

JsonValue::Members JsonValue::members() const {
  if (!value_->is_object()) fail("expected an object");
  Members members;
  for (auto member = value_->begin(); member != value_->end(); ++member)
    members.emplace_back(member.key(), JsonValue(*file_, *member));
  return members;
}

JsonValue::Members JsonValue::members_of(const char* key) const {
  const auto object = find(key);
  return object ? object->members() : Members();
}

std::string JsonValue::dump() const {
  return value_->dump();
}

double JsonValue::number() const {
  if (!value_->is_number()) fail("expected a number");
  return value_->get<double>();
}

std::int64_t JsonValue::integer() const {
  if (!value_->is_number_integer()) fail("expected a whole number");
  return value_->is_number_unsigned() ? count() : value_->get<std::int64_t>();
}

bool JsonValue::is_object() const {
  return value_->is_object();
}

bool JsonValue::is_string() const {
  return value_->is_string();
}

const std::string& JsonValue::string() const {
  if (!value_->is_string()) fail("expected a string");
  return value_->get_ref<const std::string&>();
}

std::vector<std::string> JsonValue::strings() const {
  std::vector<std::string> strings;
  for (const JsonValue& item : items()) strings.push_back(item.string());
  return strings;
}

std::size_t JsonValue::one_of(std::span<const char* const> names) const {
  const auto found = std::ranges::find(names, string());
  if (found == names.end()) fail(fmt::format("expected {}", fmt::join(names, " or ")));
  return static_cast<std::size_t>(found - names.begin());
}

bool JsonValue::boolean() const {
  if (!value_->is_boolean()) fail("expected true or false");
  return value_->get<bool>();
}

std::int64_t JsonValue::count(std::int64_t max) const {
  if (!value_->is_number_unsigned() ||
      value_->get<std::uint64_t>() > static_cast<std::uint64_t>(max)) {
    fail(fmt::format("expected a whole number from 0 to {}", max));
  }
  return value_->get<std::int64_t>();
}

}  // namespace sogtest
