#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "adapters/process.h"
#include "adapters/tcp.h"

namespace sogtest {

/// How to reach a system under test: by exactly one of the first four.
struct SystemAccess {
  std::optional<Address> connect;
  std::optional<Address> listen;
  std::optional<std::string> stdio;
  std::optional<std::string> torx;

  /// A server is started once, and again if it has ended. A client is started for each link.
  std::optional<std::string> start;
  /// Runs before each link is opened.
  std::optional<std::string> reset;
  Duration connect_timeout{};
  Duration stall_timeout{};
  Duration reset_timeout{};
};

/// A system under test, with the processes and the socket that belong to it.
class System {
 public:
  explicit System(SystemAccess access);

  /// Fits `Connector`.
  std::unique_ptr<Link> open(std::size_t channels);
  /// Where the system should connect to; null unless it is a client.
  const Address* listening_at() const { return listener_ ? &listener_->address() : nullptr; }

 private:
  std::unique_ptr<Link> reach(std::size_t channels);
  std::unique_ptr<Link> accept(std::size_t channels);
  Descriptor connect();

  SystemAccess access_;
  std::mutex mutex_;
  std::optional<TcpListener> listener_;
  std::optional<Process> server_;
};

}  // namespace sogtest
