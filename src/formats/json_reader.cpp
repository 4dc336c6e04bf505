#include "formats/json_reader.h"

#include <algorithm>
#include <bitset>
#include <map>

#include <fmt/format.h>

#include "support/text.h"

namespace sogtest {

using Kind = JsonTape::Kind;

namespace {

[[noreturn]] void refuse_repeated(const std::string& key, const JsonValue& value) {
  value.fail(fmt::format("the key {} is given twice", quote(key)));
}

}  // namespace

JsonValue JsonFile::root() const {
  return {*this, 0};
}

void JsonValue::fail(const std::string& cause) const {
  const std::string pointer = tape().pointer_to(node_);
  file_->source_->fail_at(position_of(*file_->source_, node_),
                          pointer.empty() ? cause : fmt::format("{}: {}", pointer, cause));
}

std::uint32_t JsonValue::data_of(Kind expected, const char* complaint) const {
  if (kind() != expected) fail(complaint);
  return tape().nodes[node_].data;
}

template <class Visit>
void JsonValue::for_each_member(Visit visit) const {
  const std::uint32_t end = data_of(Kind::object, "expected an object");
  for (std::uint32_t key = node_ + 1; key < end; key = tape().after(key + 1))
    visit(tape().string(key), JsonValue(*file_, key + 1));
}

std::optional<JsonValue> JsonValue::find(const char* key) const {
  std::optional<JsonValue> found;
  for_each_member([&, wanted = std::string_view(key)](const std::string& name, JsonValue value) {
    if (name == wanted) found = value;
  });
  return found;
}

JsonValue JsonValue::operator[](const char* key) const {
  if (const auto member = find(key)) return *member;
  fail(fmt::format("the key {} is missing", quote(key)));
}

std::vector<JsonValue> JsonValue::items() const {
  const std::uint32_t end = data_of(Kind::list, "expected a list");
  std::vector<JsonValue> items;
  for (std::uint32_t item = node_ + 1; item < end; item = tape().after(item))
    items.emplace_back(*file_, item);
  return items;
}

std::vector<JsonValue> JsonValue::items_of(const char* key) const {
  const auto list = find(key);
  return list && list->kind() != Kind::null ? list->items() : std::vector<JsonValue>();
}

std::string JsonValue::text_of(const char* key) const {
  const auto text = find(key);
  return text && text->kind() != Kind::null ? text->string() : std::string();
}

void JsonValue::allow_only(std::initializer_list<std::string_view> keys) const {
  std::bitset<64> seen;
  for_each_member([&](const std::string& name, JsonValue value) {
    const auto* const key = std::ranges::find(keys, std::string_view(name));
    if (key == keys.end())
      value.fail("unknown key " + quote(name) + suggestion(name, {keys.begin(), keys.end()}));
    const auto place = static_cast<std::size_t>(key - keys.begin());
    if (seen.test(place)) refuse_repeated(name, value);
    seen.set(place);
  });
}

JsonValue::Members JsonValue::members() const {
  std::map<std::string_view, JsonValue> by_name;
  for_each_member([&](const std::string& name, JsonValue value) {
    if (!by_name.try_emplace(name, value).second) refuse_repeated(name, value);
  });
  return {by_name.begin(), by_name.end()};
}

JsonValue::Members JsonValue::members_of(const char* key) const {
  const auto object = find(key);
  return object ? object->members() : Members();
}

double JsonValue::number() const {
  return std::visit([](auto value) { return static_cast<double>(value); },
                    tape().numbers[data_of(Kind::number, "expected a number")]);
}

std::int64_t JsonValue::integer() const {
  constexpr const char* complaint = "expected a whole number";
  const JsonTape::Number& value = tape().numbers[data_of(Kind::number, complaint)];
  if (std::holds_alternative<double>(value)) fail(complaint);
  return std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : count();
}

const std::string& JsonValue::string() const {
  return tape().strings[data_of(Kind::string, "expected a string")];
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
  return data_of(Kind::boolean, "expected true or false") != 0;
}

std::int64_t JsonValue::count(std::int64_t max) const {
  const auto* const value =
      kind() == Kind::number ? std::get_if<std::uint64_t>(&tape().numbers[tape().nodes[node_].data])
                             : nullptr;
  if (value == nullptr || *value > static_cast<std::uint64_t>(max))
    fail(fmt::format("expected a whole number from 0 to {}", max));
  return static_cast<std::int64_t>(*value);
}

void JsonFormat::check(const JsonValue& root) const {
  if (root.text_of("format") != name) root.fail(complaint);
  if (const JsonValue found = root["version"]; found.count() != version) {
    found.fail(fmt::format("this release reads {} of version {}, not {}; upgrade sogtest", plural,
                           version, found.count()));
  }
}

}  // namespace sogtest
