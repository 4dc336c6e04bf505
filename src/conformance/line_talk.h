#pragma once

#include <bitset>
#include <deque>
#include <memory>
#include <optional>

#include "conformance/transcript.h"

namespace sogtest {

/// A link as the bindings shape it: line endings, lines to ignore, and a record of what passed.
class LineTalk {
 public:
  /// More ignored lines than this in a row are a flood.
  static constexpr std::size_t max_ignored_lines = 1'000'000;

  explicit LineTalk(const Bindings& bindings) : bindings_(&bindings), transcript_(bindings) {}

  bool is_open() const { return link_ != nullptr; }
  void open(const Connector& connect);
  void drop() { link_.reset(); }
  void finish_sending() { link_->finish_sending(); }
  bool is_closed(Channel channel) const { return closed_[channel]; }
  bool is_any_channel_closed() const { return closed_.any(); }
  bool is_every_channel_closed() const { return closed_.count() == bindings_->channel_count(); }

  /// Throws LimitReached, sending nothing, if a variable has no value or would break a line.
  void send(const Stimulus& stimulus, const Variables& variables);
  /// Sending on a channel that is closed makes it show as closed once more.
  /// Throws LimitReached on a flood of ignored lines.
  Observation receive(Duration timeout, const Variables& variables) {
    return receive_on(std::nullopt, timeout, variables);
  }

  /// The same, but what comes on other channels waits for a later call.
  Observation receive_on(std::optional<Channel> channel, Duration timeout,
                         const Variables& variables);

  Transcript& transcript() { return transcript_; }

 private:
  Observation next(Duration timeout, const Variables& variables);

  const Bindings* bindings_;
  Transcript transcript_;
  std::unique_ptr<Link> link_;
  std::bitset<max_channels> closed_;
  std::bitset<max_channels> closed_again_;
  std::string bytes_;
  std::deque<Observation> held_;
};

}  // namespace sogtest
