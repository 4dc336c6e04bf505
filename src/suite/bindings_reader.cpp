#include <algorithm>
#include <set>

#include <boost/algorithm/hex.hpp>
#include <fmt/core.h>

#include "suite/bindings.h"
#include "suite/bindings_warnings.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::vector<JsonValue> one_or_many(const JsonValue& value) {
  return value.is_object() || value.is_string() ? std::vector{value} : value.items();
}

const std::string& one_line(const JsonValue& value) {
  if (value.string().find_first_of("\r\n") != std::string::npos)
    value.fail("a line break is not allowed here; give a list of lines");
  return value.string();
}

/// The ends of a range and their neighbours, and zero and its neighbours if they lie within.
std::vector<std::string> boundary_values(const JsonValue& range) {
  const std::vector<JsonValue> ends = range.items();
  if (ends.size() != 2 || ends[0].integer() > ends[1].integer()) range.fail("expected [LOW, HIGH]");
  const std::int64_t low = ends[0].integer();
  const std::int64_t high = ends[1].integer();
  std::vector<std::string> values;
  for (const std::int64_t value : std::set<std::int64_t>{low, low < high ? low + 1 : low, -1, 0, 1,
                                                         low < high ? high - 1 : high, high}) {
    if (low <= value && value <= high) values.push_back(std::to_string(value));
  }
  return values;
}

std::string bytes_of(const JsonValue& hex) {
  std::string digits = hex.string();
  std::erase(digits, ' ');
  try {
    if (!digits.empty()) return boost::algorithm::unhex(digits);
  } catch (const boost::algorithm::hex_decode_error&) {
    // Reported below, like an empty string.
  }
  hex.fail("expected pairs of hexadecimal digits");
}

class BindingsReader {
 public:
  BindingsReader(const Labels& labels, const Actions& actions) {
    for (const LabelId label : labels.ids()) {
      const Action& action = actions[label];
      parts_[labels[label]].add(action.send.has_value(), action.expect.has_value(), action.quiet);
      if (action.send) parts_[*action.send].add(true, false, false);
      if (action.expect) parts_[*action.expect].add(false, true, false);
    }
  }

  Bindings read(const JsonValue& object) && {
    object.allow_only({"$schema", "line_ending", "connections", "greeting", "ignore", "setup",
                       "teardown", "reset", "parameters", "combine", "labels"});
    if (const auto ending = object.find("line_ending")) {
      bindings_.line_ending = ending->string();
      if (!is_among(ending->string(), {"\n", "\r\n"})) ending->fail(R"(expected "\n" or "\r\n")");
    }
    if (const auto names = object.find("connections")) read_connections(*names);
    if (const auto combine = object.find("combine"))
      bindings_.covers_pairs = combine->one_of(std::array{"values", "pairs"}) == 1;
    for (const auto& [name, parameter] : object.members_of("parameters"))
      read_parameter(name, parameter);
    if (const auto greeting = object.find("greeting"))
      bindings_.greeting = read_expectations(*greeting);
    if (const auto ignored = object.find("ignore")) bindings_.ignored = read_expectations(*ignored);
    bindings_.setup = read_script(object, "setup");
    bindings_.teardown = read_script(object, "teardown");
    bindings_.reset = read_script(object, "reset");
    for (const auto& [name, entry] : object.members_of("labels")) read_label(name, entry);
    check_variables();
    bindings_.warnings = warnings_about(read_);
    keep_json(object);
    return std::move(bindings_);
  }

 private:
  /// What a name can be bound to.
  struct Parts {
    bool sends = false;
    bool expects = false;
    bool is_visible = false;

    void add(bool send, bool expect, bool quiet) {
      sends = sends || send;
      expects = expects || expect;
      is_visible = is_visible || send || expect || quiet;
    }
  };

  void read_connections(const JsonValue& names) {
    bindings_.connections = names.strings();
    const std::set distinct(bindings_.connections.begin(), bindings_.connections.end());
    if (distinct.empty() || distinct.size() > max_channels ||
        distinct.size() < bindings_.connections.size()) {
      names.fail(fmt::format("expected 1 to {} different names", max_channels));
    }
  }

  void read_parameter(const std::string& name, const JsonValue& object) {
    constexpr std::size_t max_values = 1000;
    object.allow_only({"values", "range", "fresh"});
    if (object.members().size() != 1) object.fail("expected one of values, range and fresh");
    read_.variables.insert(name);
    if (const auto prefix = object.find("fresh")) {
      bindings_.fresh[name] = one_line(*prefix);
      return;
    }
    std::vector<std::string>& domain = bindings_.domains[name];
    if (const auto range = object.find("range")) domain = boundary_values(*range);
    for (const JsonValue& value : object.items_of("values")) {
      domain.push_back(value.is_string() ? one_line(value) : std::to_string(value.integer()));
    }
    if (domain.empty() || domain.size() > max_values)
      object.fail(fmt::format("expected 1 to {} values", max_values));
    std::set<std::string> seen;
    std::erase_if(domain, [&](const std::string& value) { return !seen.insert(value).second; });
  }

  TextTemplate read_template(const JsonValue& value) {
    const auto text = TextTemplate::parse(one_line(value));
    if (!text) value.fail("a ${ is not closed; write $${ for the plain characters");
    for (const std::string& name : text->names()) uses_.emplace_back(name, value);
    read_.texts.push_back(*text);
    return *text;
  }

  Expectation read_expectation(const JsonValue& item) {
    if (item.is_string()) return {Expectation::Kind::text, read_template(item)};
    item.allow_only({"pattern", "close"});
    if (const auto close = item.find("close"); close && close->boolean() && !item.find("pattern")) {
      return {Expectation::Kind::close, TextTemplate()};
    }
    const TextTemplate text = read_template(item["pattern"]);
    try {
      Expectation pattern(Expectation::Kind::pattern, text);
      for (const std::string& name : pattern.captures()) read_.variables.insert(name);
      return pattern;
    } catch (const InputError& error) {
      item["pattern"].fail(error.what());
    }
  }

  std::vector<Expectation> read_expectations(const JsonValue& value) {
    std::vector<Expectation> items;
    for (const JsonValue& item : one_or_many(value)) {
      if (!items.empty() && items.back().kind() == Expectation::Kind::close)
        item.fail("nothing can follow a close");
      items.push_back(read_expectation(item));
      read_.expectations.push_back(items.back());
    }
    return items;
  }

  Channel read_channel(const JsonValue& object) const {
    const auto name = object.find("connection");
    if (!name) return 0;
    const auto& names = bindings_.connections;
    const auto found = std::ranges::find(names, name->string());
    if (found == names.end())
      name->fail("connections does not list this name" + suggestion(name->string(), names));
    return static_cast<Channel>(found - names.begin());
  }

  Exchange read_exchange(const JsonValue& object) {
    object.allow_only({"connection", "send", "expect", "timeout"});
    const Channel channel = read_channel(object);
    Exchange exchange;
    if (const auto send = object.find("send"); send && send->is_object()) {
      send->allow_only({"hex"});
      exchange.stimulus = {channel, {}, bytes_of((*send)["hex"])};
    } else if (send) {
      exchange.stimulus = {channel};
      for (const JsonValue& line : one_or_many(*send))
        exchange.stimulus->lines.push_back(read_template(line));
      if (exchange.stimulus->lines.empty()) send->fail("expected at least one line");
    }
    if (const auto expect = object.find("expect");
        expect && expect->is_object() && expect->find("silence")) {
      expect->allow_only({"silence"});
      if (!(*expect)["silence"].boolean()) expect->fail("silence can only be true");
      exchange.response = {channel};
    } else if (expect) {
      exchange.response = {channel, read_expectations(*expect)};
      if (exchange.response->items.empty())
        expect->fail(R"(expected at least one line, or {"silence": true})");
    }
    if (const auto timeout = object.find("timeout")) {
      if (timeout->number() < 0.001 || timeout->number() > 1e6)
        timeout->fail("expected seconds, from 0.001 to 1000000");
      exchange.timeout = duration_of(timeout->number());
    }
    if (object.find("connection") && !exchange.stimulus && !exchange.response)
      object.fail("a connection needs send or expect beside it");
    return exchange;
  }

  std::vector<Exchange> read_script(const JsonValue& object, const char* key) {
    std::vector<Exchange> script;
    const std::size_t first_use = uses_.size();
    if (const auto list = object.find(key)) {
      for (const JsonValue& item : one_or_many(*list)) script.push_back(read_exchange(item));
    }
    for (std::size_t use = first_use; use < uses_.size(); ++use) {
      const auto& [name, where] = uses_[use];
      if (bindings_.domains.contains(name))
        where.fail(fmt::format("${{{}}} takes its values in labels, not in {}", name, key));
    }
    return script;
  }

  void read_label(const std::string& name, const JsonValue& entry) {
    const auto parts = parts_.find(name);
    if (parts == parts_.end()) {
      std::vector<std::string> names;
      for (const auto& known : parts_) names.push_back(known.first);
      entry.fail("the model has no such label" + suggestion(name, names));
    }
    if (!parts->second.is_visible) entry.fail("this label is internal");
    const Exchange& exchange = bindings_.labels[name] = read_exchange(entry);
    if (exchange.stimulus && !parts->second.sends) entry["send"].fail("this label is not an input");
    if (exchange.response && !parts->second.expects)
      entry["expect"].fail("this label is not an output or a call");
  }

  /// Why the variable may be unknown: its group is in plain text, or its name is misspelt.
  std::string hint_for(const std::string& name) const {
    for (const Expectation& item : read_.expectations) {
      if (item.text().text().find('<' + name + '>') == std::string::npos) continue;
      if (const std::string advice = advice_on_plain_pattern(item); !advice.empty())
        return ", as " + advice;
    }
    return suggestion(name, std::vector(read_.variables.begin(), read_.variables.end()));
  }

  void check_variables() const {
    for (const auto& [name, where] : uses_) {
      if (read_.variables.contains(name)) continue;
      where.fail(fmt::format("${{{}}} is neither a parameter nor a pattern's named group{}", name,
                             hint_for(name)));
    }
  }

  void keep_json(const JsonValue& object) {
    for (const auto& [key, value] : object.members()) {
      if (is_among(key, {"labels", "parameters"})) {
        for (const auto& [name, entry] : value.members())
          bindings_.nested_json[key][name] = entry.dump();
      } else if (key != "$schema") {
        bindings_.flat_json[key] = value.dump();
      }
    }
  }

  Bindings bindings_;
  std::map<std::string, Parts> parts_;
  std::vector<std::pair<std::string, JsonValue>> uses_;
  BindingTexts read_;
};

}  // namespace

Bindings read_bindings(const JsonValue& object, const Labels& labels, const Actions& actions) {
  return BindingsReader(labels, actions).read(object);
}

}  // namespace sogtest
