#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/json_reader.h"
#include "formats/json_writer.h"
#include "model/action.h"
#include "model/model.h"
#include "suite/expectation.h"
#include "support/duration.h"

namespace sogtest {

/// Which of a test's connections.
using Channel = std::uint8_t;
constexpr std::size_t max_channels = 8;

/// What the tester sends.
struct Stimulus {
  Channel channel = 0;
  std::vector<TextTemplate> lines;
  std::string bytes;  ///< Sent as they are, if there are no lines.
};

/// What the system should answer: these things in a row, or silence if there are none.
struct Response {
  Channel channel = 0;
  std::vector<Expectation> items;
};

/// One label on the wire. With neither part, it is internal.
struct Exchange {
  std::optional<Stimulus> stimulus;
  std::optional<Response> response;
  std::optional<Duration> timeout;

  Channel channel() const {
    return stimulus ? stimulus->channel : response ? response->channel : 0;
  }
  bool expects_lines() const { return response && !response->items.empty(); }
  bool expects_silence() const { return response && response->items.empty(); }
};

/// How a model's labels meet one system's protocol. See `schemas/bindings.schema.json`.
struct Bindings {
  std::string line_ending = "\n";
  std::vector<std::string> connections;  ///< Empty if there is just one.
  std::vector<Expectation> greeting;
  std::vector<Expectation> ignored;
  std::vector<Exchange> setup;
  std::vector<Exchange> teardown;
  std::vector<Exchange> reset;

  std::map<std::string, std::vector<std::string>> domains;
  /// For each variable that is new in every test, how its value begins.
  Variables fresh;
  bool covers_pairs = false;

  /// By label, or by the name of an input or output.
  std::map<std::string, Exchange> labels;

  /// The file's members as JSON text, for suites to hold.
  std::map<std::string, std::map<std::string, std::string>> nested_json;
  std::map<std::string, std::string> flat_json;

  /// What is allowed but was hardly meant, a sentence each.
  std::vector<std::string> warnings;

  bool is_given() const { return !flat_json.empty() || !nested_json.empty(); }
  /// The greeting, on each connection in turn.
  std::vector<Exchange> greetings() const;
  std::size_t channel_count() const { return std::max<std::size_t>(1, connections.size()); }
};

/// Throws InputError, also for a label that the model lacks or an action that it cannot have.
Bindings read_bindings(const JsonValue& object, const Labels& labels, const Actions& actions);
void write_bindings(const Bindings& bindings, JsonWriter& json);

}  // namespace sogtest
