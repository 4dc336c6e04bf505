#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "adapters/stream_link.h"

namespace sogtest {

// All of these throw EnvironmentError.

struct Address {
  std::string host;
  std::uint16_t port = 0;

  /// Reads `HOST:PORT`, `[IPV6]:PORT`, or a bare port on loopback. Throws InputError.
  static Address parse(std::string_view text);
  std::string to_string() const;
};

/// Tries for as long as `patience`, since the system may still be starting.
Descriptor connect_tcp(const Address& address, Duration patience);

class TcpListener {
 public:
  explicit TcpListener(const Address& address);
  ~TcpListener();

  /// With the port that the system chose, if 0 was asked for.
  const Address& address() const { return address_; }

  Descriptor accept(Duration patience);
  /// Nothing if no one has connected by then.
  std::optional<Descriptor> try_accept(Duration patience);
  /// Serves each connection on a thread of its own, until SIGINT or SIGTERM. `on_ready` is called
  /// once those signals would end it cleanly.
  void serve(const std::function<void()>& on_ready, const std::function<void(Link&)>& session);

 private:
  struct Acceptor;

  Address address_;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace sogtest
