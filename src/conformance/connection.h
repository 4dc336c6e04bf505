#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace sogtest {

using Duration = std::chrono::microseconds;

/// What came of waiting for the other side.
struct Observation {
  enum class Kind : std::uint8_t {
    message,
    silence,
    closed,
    overlong,  ///< A message grew past `max_message_bytes`.
  };
  Kind kind;
  std::string message;
};

constexpr std::size_t max_message_bytes = std::size_t{1} << 20U;

/// A two-way stream of messages: the seam between verdicts and transports.
class Connection {
 public:
  virtual ~Connection() = default;

  /// A message that cannot be delivered is lost; the next `receive` shows why.
  virtual void send(std::string_view message) = 0;
  virtual Observation receive(Duration timeout) = 0;
  /// Tells the other side that nothing more will be sent.
  virtual void finish_sending() = 0;
};

/// Opens a connection to a system in its initial state. Throws EnvironmentError.
using Connector = std::function<std::unique_ptr<Connection>()>;

}  // namespace sogtest
