#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "conformance/connection.h"

namespace sogtest {

struct Address {
  std::string host;
  std::uint16_t port = 0;

  /// Reads `HOST:PORT`, `[IPV6]:PORT`, or a bare port on loopback. Throws InputError.
  static Address parse(std::string_view text);
  std::string to_string() const;
};

/// A TCP connection that carries one message a line. No call blocks for longer than `timeout`.
/// Throws EnvironmentError.
std::unique_ptr<Connection> connect_tcp(const Address& address, Duration timeout);

/// Serves each connection on a thread of its own, until SIGINT or SIGTERM. `on_listening` gets the
/// address, whose port the system chooses if it was 0. Throws EnvironmentError.
void serve_tcp(const Address& address, const std::function<void(const Address&)>& on_listening,
               const std::function<void(Connection&)>& session);

}  // namespace sogtest
