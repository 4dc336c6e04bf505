#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "suite/specification.h"

namespace sogtest::mutation {

/// An input or an output, as far as the wire tells them apart.
enum class Message : std::uint32_t {};
/// No message: as an observation, silence.
constexpr Message nothing{UINT32_MAX};

/// What a label does on the wire.
struct Meaning {
  Message input = nothing;
  Message output = nothing;
  bool is_quiet = false;

  bool is_internal() const { return input == nothing && output == nothing && !is_quiet; }
};

/// Whether the tester takes one output for another.
enum class Likeness : std::uint8_t { none, possible, certain };

/// The labels of a model and of its mutants, under the bindings. The model's keep their ids.
///
/// Inputs are one message if they have one name, or send the same. Outputs are one if they expect
/// the same, leaving out the lines that are ignored.
class Alphabet {
 public:
  struct Lookalike {
    Message output;
    Likeness likeness;
  };

  explicit Alphabet(const Specification& specification);

  /// A new label is read as it would be in a file.
  LabelId label(const std::string& name);
  const Labels& labels() const { return labels_; }
  const Meaning& operator[](LabelId label) const { return meanings_[label]; }

  /// An input, or a word that is no output of the model.
  Message named(const std::string& name);
  const std::string& name(Message message) const { return messages_[message].name; }
  Channel channel(Message output) const { return messages_[output].response.channel; }
  bool closes_channel(Message output) const;
  bool closes_all(Message output) const { return is_one_channel() && closes_channel(output); }

  /// Whether the answer to the input is the `ok` of a call, which says just that it was possible.
  bool is_call(Message input) const { return messages_[input].is_call; }

  /// Whether an output that the system sends, or silence, passes for the one that is expected.
  Likeness likeness(Message seen, Message expected) const;
  /// The other outputs whose lines may pass for this one's.
  const std::vector<Lookalike>& lookalikes(Message expected) const {
    return messages_[expected].lookalikes;
  }

 private:
  struct Entry {
    std::string name;
    Response response;
    std::vector<Lookalike> lookalikes;
    bool may_be_ignored = false;
    bool is_call = true;
  };

  bool is_one_channel() const { return bound_.bindings.channel_count() == 1; }
  void merge_inputs(const Wire& wire);
  void add(const std::string& label, const Action& action, const Exchange& exchange);
  Message output(std::string name, Response response);

  /// Has the bindings, and the last label that was added.
  Specification bound_;
  Labels labels_;
  IdVector<LabelId, Meaning> meanings_;
  IdVector<Message, Entry> messages_;
  std::unordered_map<std::string, Message> by_name_;
  std::unordered_map<std::string, Message> by_response_;
  std::vector<Message> outputs_;
  std::vector<Message> loose_outputs_;  ///< Those that are not one fixed line.
};

}  // namespace sogtest::mutation
