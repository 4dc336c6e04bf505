#include "adapters/system.h"

#include <thread>

#include <fmt/core.h>

#include "adapters/torx.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// The connections of a client that lives as long as they do.
class ClientLink final : public StreamLink {
 public:
  ClientLink(const std::optional<std::string>& command, Duration stall_timeout)
      : StreamLink(stall_timeout) {
    if (command) client_.emplace(*command);
  }

 private:
  std::optional<Process> client_;
};

/// A system that hangs up unasked may be going down. It may still accept a connection then, and the
/// next test would get the blame, so such a link takes a while to go.
class LingeringLink final : public Link {
 public:
  explicit LingeringLink(std::unique_ptr<Link> link) : link_(std::move(link)) {}
  ~LingeringLink() override {
    constexpr Duration time_to_go_down = std::chrono::milliseconds(200);
    if (is_closed_ && !is_finished_) std::this_thread::sleep_for(time_to_go_down);
  }

  void send(Channel channel, std::string_view bytes) override { link_->send(channel, bytes); }
  Observation receive(Duration timeout) override {
    Observation seen = link_->receive(timeout);
    is_closed_ |= seen.kind == Observation::Kind::closed;
    return seen;
  }
  void finish_sending() override {
    is_finished_ = true;
    link_->finish_sending();
  }

 private:
  std::unique_ptr<Link> link_;
  bool is_closed_ = false;
  bool is_finished_ = false;
};

void reset(const std::string& command, Duration timeout) {
  const std::optional<int> status = Process(command).status_within(timeout);
  if (status == 0) return;
  const std::string cause =
      status ? "failed"
             : fmt::format("did not end within the --reset-timeout of {:g} s", seconds_of(timeout));
  throw EnvironmentError(fmt::format("the reset command {} {}", quote(command), cause));
}

bool accepts_connections(const Address& address) try {
  connect_tcp(address, Duration::zero());
  return true;
} catch (const EnvironmentError&) {
  return false;
}

}  // namespace

System::System(SystemAccess access) : access_(std::move(access)) {
  if (access_.listen) listener_.emplace(*access_.listen);
}

std::unique_ptr<Link> System::open(std::size_t channels) {
  // A server that sogtest starts must be up before it can be reset.
  if (access_.reset && access_.connect && access_.start) connect();
  if (access_.reset) reset(*access_.reset, access_.reset_timeout);
  return std::make_unique<LingeringLink>(reach(channels));
}

std::unique_ptr<Link> System::reach(std::size_t channels) {
  if (access_.stdio) return link_to_child(*access_.stdio, access_.stall_timeout);
  if (access_.torx)
    return link_through_torx(*access_.torx, access_.stall_timeout, access_.connect_timeout);
  if (listener_) return accept(channels);
  auto link = std::make_unique<StreamLink>(access_.stall_timeout);
  for (std::size_t channel = 0; channel < channels; ++channel) link->add(connect());
  return link;
}

std::unique_ptr<Link> System::accept(std::size_t channels) {
  const std::lock_guard one_client_at_a_time(mutex_);
  auto link = std::make_unique<ClientLink>(access_.start, access_.stall_timeout);
  for (std::size_t channel = 0; channel < channels; ++channel)
    link->add(listener_->accept(access_.connect_timeout));
  return link;
}

Descriptor System::connect() {
  if (!access_.start) return connect_tcp(*access_.connect, access_.connect_timeout);
  const std::lock_guard one_starter(mutex_);
  try {
    if (server_)
      return connect_tcp(*access_.connect,
                         server_->has_ended() ? Duration::zero() : access_.connect_timeout);
  } catch (const EnvironmentError&) {
    if (!server_->has_ended()) throw;
  }
  if (!server_ && accepts_connections(*access_.connect)) {
    throw EnvironmentError(
        fmt::format("something already listens on {}, and would be tested in place of what --start "
                    "launches; stop it, or leave --start out",
                    access_.connect->to_string()));
  }
  server_.emplace(*access_.start);
  try {
    return connect_tcp(*access_.connect, access_.connect_timeout);
  } catch (const EnvironmentError& error) {
    const std::optional<int> status = server_->status_within(Duration::zero());
    if (!status) throw;
    throw EnvironmentError(fmt::format("{}; the --start command has ended ({})", error.what(),
                                       describe_status(*status)));
  }
}

}  // namespace sogtest
