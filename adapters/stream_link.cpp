#include "adapters/stream_link.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <sys/socket.h>
#include <unistd.h>

namespace sogtest {

using Clock = std::chrono::steady_clock;

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void StreamLink::add(Descriptor in, Descriptor out) {
  streams_.push_back({std::move(in), std::move(out)});
}

/// Reads what has come, and returns false if the time ran out first.
bool StreamLink::wait(Duration timeout, int until_writable) {
  constexpr std::size_t max_buffered = 16 * max_line_bytes;
  polls_.clear();
  for (const Stream& stream : streams_) {
    const bool reads = !stream.is_at_end && stream.buffer.size() - stream.line_start < max_buffered;
    polls_.push_back({reads ? stream.in.number() : -1, POLLIN, 0});
  }
  if (until_writable >= 0) polls_.push_back({until_writable, POLLOUT, 0});
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
  if (poll(polls_.data(), polls_.size(),
           static_cast<int>(std::clamp<std::int64_t>(milliseconds, 0, INT32_MAX))) == 0)
    return false;
  for (std::size_t i = 0; i < streams_.size(); ++i) {
    if (polls_[i].revents == 0) continue;
    Stream& stream = streams_[i];
    stream.buffer.erase(0, stream.line_start);
    stream.searched -= std::exchange(stream.line_start, 0);
    std::array<char, 16384> block;
    const ssize_t count = read(stream.in.number(), block.data(), block.size());
    if (count > 0) stream.buffer.append(block.data(), static_cast<std::size_t>(count));
    stream.is_at_end = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
  }
  return true;
}

/// It reads while it waits, as the other side may be blocked on writing to us.
void StreamLink::send(Channel channel, std::string_view bytes) {
  Stream& stream = streams_[channel];
  std::optional<Clock::time_point> deadline;
  while (stream.can_send && !bytes.empty()) {
    const ssize_t count = write(stream.out_number(), bytes.data(), bytes.size());
    if (count > 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
      deadline.reset();
      continue;
    }
    stream.can_send = errno == EAGAIN || errno == EINTR;
    if (!deadline) deadline = Clock::now() + stall_timeout_;
    const auto left = std::chrono::ceil<Duration>(*deadline - Clock::now());
    stream.can_send = stream.can_send && left > Duration::zero() && wait(left, stream.out_number());
  }
}

std::optional<Observation> StreamLink::take_buffered(Channel channel) {
  Stream& stream = streams_[channel];
  const std::size_t end = stream.searched =
      std::min(stream.buffer.find('\n', stream.searched), stream.buffer.size());
  std::string_view line =
      std::string_view(stream.buffer).substr(stream.line_start, end - stream.line_start);
  // What came before a close is a line even without its ending.
  const bool is_whole = end < stream.buffer.size() || (stream.is_at_end && !line.empty());
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.size() > max_line_bytes) return Observation{Observation::Kind::overlong, channel};
  if (is_whole) {
    stream.line_start = stream.searched = std::min(end + 1, stream.buffer.size());
    return Observation{Observation::Kind::line, channel, std::string(line)};
  }
  if (stream.is_at_end && !std::exchange(stream.is_end_reported, true))
    return Observation{Observation::Kind::closed, channel};
  return std::nullopt;
}

std::optional<Observation> StreamLink::next_within(Duration timeout) {
  const Clock::time_point deadline = Clock::now() + timeout;
  for (Duration left = timeout;; left = std::chrono::ceil<Duration>(deadline - Clock::now())) {
    // Channels take turns, so that a busy one does not hide another.
    for (std::size_t tried = 0; tried < streams_.size(); ++tried) {
      if (auto seen = take_buffered(static_cast<Channel>(turn_++ % streams_.size()))) return seen;
    }
    if (std::ranges::all_of(streams_, &Stream::is_at_end) || !wait(left)) return std::nullopt;
  }
}

/// The start of a line is output already, and must not pass for silence: it gets time to end.
Observation StreamLink::receive(Duration timeout) {
  if (auto seen = next_within(timeout)) return std::move(*seen);
  const auto stalled = std::ranges::find_if(
      streams_, [](const Stream& s) { return s.line_start < s.buffer.size(); });
  if (stalled == streams_.end()) return {Observation::Kind::silence};
  if (auto seen = next_within(stall_timeout_)) return std::move(*seen);
  Observation seen{Observation::Kind::unfinished, static_cast<Channel>(stalled - streams_.begin()),
                   stalled->buffer.substr(stalled->line_start)};
  stalled->line_start = stalled->searched = stalled->buffer.size();
  return seen;
}

void StreamLink::finish_sending() {
  for (Stream& stream : streams_) {
    stream.can_send = false;
    if (stream.out.number() < 0) shutdown(stream.in.number(), SHUT_WR);
    stream.out = Descriptor();
  }
}

void StreamLink::interrupt() const {
  for (const Stream& stream : streams_) shutdown(stream.in.number(), SHUT_RDWR);
}

}  // namespace sogtest
