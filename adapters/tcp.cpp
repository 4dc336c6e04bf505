#include "adapters/tcp.h"

#include <charconv>
#include <csignal>
#include <future>
#include <list>
#include <optional>
#include <thread>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

tcp::resolver::results_type resolve(asio::io_context& context, const Address& address) {
  return tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                        tcp::resolver::numeric_service);
}

Descriptor release(tcp::socket& socket) {
  error_code already_closed;
  socket.set_option(tcp::no_delay(true), already_closed);
  socket.non_blocking(true, already_closed);
  return Descriptor(socket.release());
}

[[noreturn]] void fail(std::string_view action, const Address& address, const error_code& error) {
  throw EnvironmentError(
      fmt::format("cannot {} {}: {}", action, address.to_string(), error.message()));
}

/// The connections of a server, each served by its own thread.
class Sessions {
 public:
  Sessions() = default;
  Sessions(const Sessions&) = delete;
  Sessions& operator=(const Sessions&) = delete;
  ~Sessions() {
    for (const Session& session : sessions_) session.link->interrupt();
  }

  void close_finished() {
    sessions_.remove_if([](const Session& session) {
      return session.done.wait_for(Duration::zero()) == std::future_status::ready;
    });
  }

  void start(Descriptor socket, const std::function<void(Link&)>& serve) {
    auto link = std::make_unique<StreamLink>(std::chrono::hours(1));
    link->add(std::move(socket));
    auto done = std::async(std::launch::async, [&serve, &served = *link] {
      serve(served);
      served.finish_sending();
    });
    sessions_.push_back({std::move(link), std::move(done)});
  }

 private:
  struct Session {
    std::unique_ptr<StreamLink> link;
    std::future<void> done;  ///< Waits for the thread when it is destroyed, so it comes last.
  };
  std::list<Session> sessions_;
};

}  // namespace

Address Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  Address address{std::string(host.empty() ? "127.0.0.1" : host)};
  const std::string_view port = text.substr(colon + 1);
  const auto [end, error] = std::from_chars(port.begin(), port.end(), address.port);
  if (error != std::errc() || end != port.end() || host.find('/') != std::string_view::npos) {
    throw InputError(
        fmt::format("{} is not an address; write HOST:PORT, with a port up to 65535", quote(text)));
  }
  return address;
}

std::string Address::to_string() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return fmt::format("{}:{}", is_ipv6 ? "[" + host + "]" : host, port);
}

Descriptor connect_tcp(const Address& address, Duration patience) try {
  constexpr auto pause = std::chrono::milliseconds(20);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  asio::io_context context;
  const auto endpoints = resolve(context, address);
  for (;; std::this_thread::sleep_for(pause)) {
    tcp::socket socket(context);
    error_code outcome = asio::error::timed_out;
    asio::async_connect(
        socket, endpoints,
        [&](const error_code& error, const tcp::endpoint& /*peer*/) { outcome = error; });
    context.restart();
    context.run_until(deadline + pause);
    if (!outcome) return release(socket);
    if (std::chrono::steady_clock::now() + pause >= deadline) fail("connect to", address, outcome);
  }
} catch (const boost::system::system_error& error) {
  fail("connect to", address, error.code());
}

struct TcpListener::Acceptor {
  asio::io_context context;
  tcp::acceptor acceptor{context};

  /// Nothing on an error, or if the time or another handler comes first.
  std::optional<Descriptor> accept(Duration patience, error_code& outcome) {
    tcp::socket socket(context);
    bool is_done = false;
    acceptor.async_accept(socket, [&](const error_code& error) {
      std::tie(outcome, is_done) = std::pair(error, true);
    });
    context.restart();
    if (context.run_one_for(patience) == 0 || !is_done) acceptor.cancel();
    while (!is_done) context.run_one();
    return outcome ? std::nullopt : std::optional(release(socket));
  }
};

TcpListener::TcpListener(const Address& address) try
    : address_(address), acceptor_(std::make_unique<Acceptor>()) {
  acceptor_->acceptor =
      tcp::acceptor(acceptor_->context, resolve(acceptor_->context, address).begin()->endpoint());
  address_.port = acceptor_->acceptor.local_endpoint().port();
} catch (const boost::system::system_error& error) {
  fail("listen on", address, error.code());
}

TcpListener::~TcpListener() = default;

Descriptor TcpListener::accept(Duration patience) {
  if (auto socket = try_accept(patience)) return std::move(*socket);
  fail("get a connection on", address_, asio::error::timed_out);
}

std::optional<Descriptor> TcpListener::try_accept(Duration patience) {
  error_code error;
  auto socket = acceptor_->accept(patience, error);
  if (error && error != asio::error::operation_aborted)
    fail("get a connection on", address_, error);
  return socket;
}

void TcpListener::serve(const std::function<void()>& on_ready,
                        const std::function<void(Link&)>& session) {
  constexpr auto pause_when_full = std::chrono::milliseconds(20);
  bool is_stopped = false;
  asio::signal_set stop(acceptor_->context, SIGINT, SIGTERM);
  stop.async_wait([&](const error_code& /*error*/, int /*signal*/) { is_stopped = true; });
  on_ready();
  Sessions sessions;
  while (!is_stopped) {
    sessions.close_finished();
    error_code error;
    if (auto socket = acceptor_->accept(std::chrono::seconds(1), error))
      sessions.start(std::move(*socket), session);
    // With no descriptor to spare, new connections wait in the kernel until old ones end.
    if (error && error != asio::error::operation_aborted)
      std::this_thread::sleep_for(pause_when_full);
  }
}

}  // namespace sogtest
