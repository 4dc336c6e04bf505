#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <poll.h>

#include "conformance/link.h"

namespace sogtest {

/// An open file descriptor, closed with this.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

/// Lines over sockets or pipes. A step takes three system calls, as replay's speed hangs on it.
class StreamLink : public Link {
 public:
  /// The other side may stall for this long in taking what is sent, or in ending a line.
  explicit StreamLink(Duration stall_timeout) : stall_timeout_(stall_timeout) {}

  /// Adds a channel. With no `out`, `in` is a socket that serves both ways.
  void add(Descriptor in, Descriptor out = Descriptor());

  void send(Channel channel, std::string_view bytes) override;
  Observation receive(Duration timeout) override;
  void finish_sending() override;

  /// Makes sockets look closed. Unlike the other members, any thread may call this.
  void interrupt() const;

 private:
  struct Stream {
    Descriptor in;
    Descriptor out;
    std::string buffer;
    std::size_t line_start = 0;
    std::size_t searched = 0;  ///< No line ends between `line_start` and this.
    bool is_at_end = false;
    bool is_end_reported = false;
    bool can_send = true;

    int out_number() const { return out.number() >= 0 ? out.number() : in.number(); }
  };

  std::optional<Observation> take_buffered(Channel channel);
  std::optional<Observation> next_within(Duration timeout);
  bool wait(Duration timeout, int until_writable = -1);

  Duration stall_timeout_;
  std::vector<Stream> streams_;
  std::vector<pollfd> polls_;
  std::size_t turn_ = 0;
};

}  // namespace sogtest
