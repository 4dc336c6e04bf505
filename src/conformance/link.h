#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "suite/bindings.h"

namespace sogtest {

/// What came of waiting for the other side.
struct Observation {
  enum class Kind : std::uint8_t {
    line,
    silence,
    closed,      ///< Reported once for each channel, after all that it had sent.
    overlong,    ///< A line grew past `max_line_bytes`.
    crashed,     ///< Closed, by a process that a signal ended; `line` names the signal.
    unfinished,  ///< The time ran out in the middle of a line.
  };
  Kind kind;
  Channel channel = 0;
  std::string line;
};

constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;

/// The connections of one test: the seam between verdicts and transports.
class Link {
 public:
  virtual ~Link() = default;

  /// Bytes that cannot be delivered are lost; what `receive` then shows tells why.
  virtual void send(Channel channel, std::string_view bytes) = 0;
  /// The next line on any channel, without its line ending.
  virtual Observation receive(Duration timeout) = 0;
  /// Tells the other side that nothing more will be sent.
  virtual void finish_sending() = 0;
};

/// Opens a link to a system in its initial state. Throws EnvironmentError. It may be called from
/// several threads at once.
using Connector = std::function<std::unique_ptr<Link>(std::size_t channels)>;

}  // namespace sogtest
