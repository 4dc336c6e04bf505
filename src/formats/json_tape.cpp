#include "formats/json_tape.h"

#include <sstream>
#include <unordered_map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace sogtest {
namespace {

using nlohmann::json;
using Kind = JsonTape::Kind;

constexpr std::size_t max_nesting = 64;

/// Fills a tape from the parser's events. It stops the parser at a limit.
class Recorder final : public json::json_sax_t {
 public:
  Recorder(const Source& source, JsonTape& tape) : source_(source), tape_(tape) {}

  bool null() override { return add(Kind::null, 0); }
  bool boolean(bool value) override { return add(Kind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) override { return add_number(value); }
  bool number_unsigned(std::uint64_t value) override { return add_number(value); }
  bool number_float(double value, const std::string& /*text*/) override {
    return add_number(value);
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override { return string(name); }

  bool string(std::string& text) override {
    auto known = places_.find(text);
    if (known == places_.end())
      known = places_.emplace(tape_.strings.emplace_back(text), places_.size()).first;
    return add(Kind::string, known->second);
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::string_view message = error.what();
    const bool is_syntax = dynamic_cast<const json::parse_error*>(&error) != nullptr;
    const std::string_view text = source_.text();
    source_.fail_at(text.data() + std::min(position - 1, text.size()),
                    is_syntax
                        ? fmt::format("malformed JSON{}", message.substr(message.find(": "), 200))
                        : "this number is too large");
  }

 private:
  bool add(Kind kind, std::size_t data) {
    tape_.nodes.push_back({kind, static_cast<std::uint32_t>(data)});
    return true;
  }
  bool add_number(JsonTape::Number number) {
    tape_.numbers.push_back(number);
    return add(Kind::number, tape_.numbers.size() - 1);
  }
  bool open(Kind kind) {
    open_.push_back(static_cast<std::uint32_t>(tape_.nodes.size()));
    if (open_.size() > max_nesting) {
      source_.fail_at(position_of(source_, open_.back()),
                      fmt::format("JSON nested deeper than {} levels", max_nesting));
    }
    return add(kind, 0);
  }
  bool close() {
    tape_.nodes[open_.back()].data = static_cast<std::uint32_t>(tape_.nodes.size());
    open_.pop_back();
    return true;
  }

  const Source& source_;
  JsonTape& tape_;
  std::unordered_map<std::string_view, std::size_t> places_;
  std::vector<std::uint32_t> open_;
};

/// Stops the parser at a node.
class Counter final : public json::json_sax_t {
 public:
  explicit Counter(std::uint32_t node) : left_(node) {}

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(std::int64_t /*value*/) override { return count(); }
  bool number_unsigned(std::uint64_t /*value*/) override { return count(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return count(); }
  bool string(std::string& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool key(std::string& /*name*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return count(); }
  bool start_array(std::size_t /*size*/) override { return count(); }
  bool end_object() override { return true; }
  bool end_array() override { return true; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    return false;
  }

 private:
  bool count() { return left_-- > 0; }

  std::uint32_t left_;
};

json tree_of(const JsonTape& tape, std::uint32_t node) {
  const auto [kind, data] = tape.nodes[node];
  if (kind == Kind::null) return nullptr;
  if (kind == Kind::boolean) return data != 0;
  if (kind == Kind::string) return tape.string(node);
  if (kind == Kind::number)
    return std::visit([](auto number) { return json(number); }, tape.numbers[data]);
  json tree = kind == Kind::list ? json::array() : json::object();
  for (std::uint32_t item = node + 1; item < data; item = tape.after(item)) {
    json& place = kind == Kind::list ? tree.emplace_back() : tree[tape.string(item++)];
    place = tree_of(tape, item);
  }
  return tree;
}

}  // namespace

JsonTape::JsonTape(const Source& source) {
  Recorder recorder(source, *this);
  json::sax_parse(source.text(), &recorder);
}

std::string JsonTape::pointer_to(std::uint32_t node) const {
  std::string pointer;
  for (std::uint32_t at = 0; at != node;) {
    const std::uint32_t key_size = nodes[at].kind == Kind::object ? 1 : 0;
    std::size_t index = 0;
    for (at += 1 + key_size; after(at) <= node; at = after(at) + key_size) ++index;
    pointer += '/' + (key_size == 1 ? string(at - 1) : std::to_string(index));
  }
  return pointer;
}

std::string JsonTape::dump(std::uint32_t node) const {
  return tree_of(*this, node).dump();
}

const char* position_of(const Source& source, std::uint32_t node) {
  std::istringstream input{std::string(source.text())};
  Counter counter(node);
  json::sax_parse(input, &counter);
  return source.text().data() + input.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) - 1;
}

}  // namespace sogtest
