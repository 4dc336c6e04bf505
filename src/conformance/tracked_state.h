#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conformance/moves.h"

namespace sogtest {

/// For each channel, a count of messages since the test began.
using Cursor = std::array<std::uint32_t, max_channels>;

struct SentInput {
  InputId input;
  Variables arguments;
  Cursor lines_before;  ///< The system emitted these lines before it could get this input.
};

/// A line that was received; nothing for the end of a connection.
using ReceivedLine = std::optional<std::string>;

/// A channel's messages in one direction, less the early ones that every state is past.
template <class Message>
class Tape {
 public:
  std::uint32_t size() const { return dropped_ + static_cast<std::uint32_t>(messages_.size()); }
  const Message* at(std::uint32_t position) const {
    return position < size() ? &messages_[position - dropped_] : nullptr;
  }
  void append(Message message) { messages_.push_back(std::move(message)); }
  void take_back() { messages_.pop_back(); }
  std::span<const Message> kept() const { return messages_; }
  void drop_before(std::uint32_t position) {
    messages_.erase(messages_.begin(), messages_.begin() + (position - dropped_));
    dropped_ = position;
  }

 private:
  std::vector<Message> messages_;
  std::uint32_t dropped_ = 0;
};

/// One explanation of all that has been seen: a state of the model, and how far along each channel
/// the system is in it. Messages take time, so it may lag behind in both directions.
struct TrackedState {
  Snapshot snapshot;
  Cursor consumed{};  ///< Inputs.
  Cursor emitted{};   ///< Lines.
  /// A transition that has fired, and the items of its response that have been seen; not all yet.
  std::optional<std::pair<TransitionId, std::uint32_t>> answering;
  std::shared_ptr<const Variables> variables;

  // The rest says how the state was reached, and does not make it another state.

  /// How many steps of the tester's plan it has taken; -1 if it has left the plan.
  std::int64_t plan_position = -1;
  /// The transitions, not yet proved, that every way to it has fired, in rising order.
  std::vector<TransitionId> fired;
  /// The last step of one way to it.
  std::uint32_t history = 0;
  /// Whether it can take internal steps for ever.
  bool diverges = false;

  bool operator<(const TrackedState& other) const {
    return std::tie(snapshot, consumed, emitted, answering, *variables) <
           std::tie(other.snapshot, other.consumed, other.emitted, other.answering,
                    *other.variables);
  }
};

/// All that is known of one test so far.
struct Knowledge {
  std::array<Tape<SentInput>, max_channels> inputs;
  std::array<Tape<ReceivedLine>, max_channels> lines;
  std::vector<TrackedState> states;
  /// Whether an input may have reached a state that does not specify it. From then on the model
  /// promises nothing, so no observation can fail, and none proves anything.
  bool left_specification = false;
  std::shared_ptr<const Path> plan;
};

}  // namespace sogtest
