#include "adapters/tcp.h"

#include <charconv>
#include <csignal>
#include <future>
#include <list>
#include <optional>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

class TcpConnection final : public Connection {
 public:
  explicit TcpConnection(Duration send_timeout) : send_timeout_(send_timeout) {}

  tcp::socket& socket() { return socket_; }

  /// Starts an operation, and cancels it if it is not done in time.
  template <class Start>
  error_code within(Duration timeout, Start start) {
    std::optional<error_code> outcome;
    start([&](const error_code& error, auto /*result*/) { outcome = error; });
    context_.restart();
    context_.run_for(timeout);
    if (!outcome) {
      socket_.cancel();
      context_.restart();
      context_.run();
    }
    return outcome == asio::error::operation_aborted ? asio::error::timed_out : *outcome;
  }

  void send(std::string_view message) override {
    if (cannot_send_) return;
    outgoing_.assign(message) += '\n';
    cannot_send_ = within(send_timeout_, [&](auto done) {
                     asio::async_write(socket_, asio::buffer(outgoing_), done);
                   }).failed();
  }

  Observation receive(Duration timeout) override {
    const error_code error = within(timeout, [&](auto done) {
      asio::async_read_until(socket_, asio::dynamic_buffer(incoming_, max_message_bytes + 2), '\n',
                             done);
    });
    if (error == asio::error::timed_out) return {Observation::Kind::silence, {}};
    if (error == asio::error::not_found) return {Observation::Kind::overlong, {}};
    if (error && incoming_.empty()) return {Observation::Kind::closed, {}};
    // What came before a close is a message even without its line end.
    const std::size_t end = std::min(incoming_.find('\n'), incoming_.size());
    std::string message = incoming_.substr(0, end);
    incoming_.erase(0, end + 1);
    if (message.ends_with('\r')) message.pop_back();
    return {Observation::Kind::message, std::move(message)};
  }

  void finish_sending() override {
    error_code already_closed;
    socket_.shutdown(tcp::socket::shutdown_send, already_closed);
  }

  /// Makes the connection look closed. Unlike the other members, any thread may call this.
  void interrupt() { ::shutdown(socket_.native_handle(), SHUT_RDWR); }

 private:
  asio::io_context context_{1};
  tcp::socket socket_{context_};
  Duration send_timeout_;
  std::string incoming_;
  std::string outgoing_;
  bool cannot_send_ = false;
};

tcp::resolver::results_type resolve(const Address& address) {
  asio::io_context context;
  return tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                        tcp::resolver::numeric_service);
}

void send_at_once(tcp::socket& socket) {
  error_code already_closed;
  socket.set_option(tcp::no_delay(true), already_closed);
}

/// The connections of a server, each served by its own thread.
class Sessions {
 public:
  Sessions() = default;
  Sessions(const Sessions&) = delete;
  Sessions& operator=(const Sessions&) = delete;
  ~Sessions() {
    for (const Session& session : sessions_) session.connection->interrupt();
  }

  void start(std::unique_ptr<TcpConnection> connection,
             const std::function<void(Connection&)>& serve) {
    sessions_.remove_if([](const Session& session) {
      return session.done.wait_for(Duration::zero()) == std::future_status::ready;
    });
    auto done = std::async(std::launch::async, [&serve, &served = *connection] {
      serve(served);
      served.finish_sending();
    });
    sessions_.push_back({std::move(connection), std::move(done)});
  }

 private:
  struct Session {
    std::unique_ptr<TcpConnection> connection;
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
  if (error != std::errc() || end != port.end()) {
    throw InputError(
        fmt::format("{} is not an address; write HOST:PORT, with a port up to 65535", quote(text)));
  }
  return address;
}

std::string Address::to_string() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return fmt::format("{}:{}", is_ipv6 ? "[" + host + "]" : host, port);
}

std::unique_ptr<Connection> connect_tcp(const Address& address, Duration timeout) try {
  auto connection = std::make_unique<TcpConnection>(timeout);
  error_code error = asio::error::host_not_found;
  for (const auto& entry : resolve(address)) {
    tcp::socket& socket = connection->socket();
    socket.close();
    error = connection->within(timeout, [&](auto done) {
      socket.async_connect(entry.endpoint(), [done](const error_code& e) { done(e, 0); });
    });
    if (error) continue;
    send_at_once(socket);
    return connection;
  }
  throw boost::system::system_error(error);
} catch (const boost::system::system_error& error) {
  throw EnvironmentError(
      fmt::format("cannot connect to {}: {}", address.to_string(), error.code().message()));
}

void serve_tcp(const Address& address, const std::function<void(const Address&)>& on_listening,
               const std::function<void(Connection&)>& session) try {
  constexpr Duration send_timeout = std::chrono::hours(1);
  asio::io_context context;
  tcp::acceptor acceptor(context, resolve(address).begin()->endpoint());
  asio::signal_set stop(context, SIGINT, SIGTERM);
  stop.async_wait([&](const error_code& /*error*/, int /*signal*/) { context.stop(); });
  on_listening({address.host, acceptor.local_endpoint().port()});

  Sessions sessions;
  for (;;) {
    auto connection = std::make_unique<TcpConnection>(send_timeout);
    std::optional<error_code> outcome;
    acceptor.async_accept(connection->socket(), [&](const error_code& error) { outcome = error; });
    while (!outcome) {
      if (context.run_one() == 0) return;
    }
    if (*outcome) throw boost::system::system_error(*outcome);
    send_at_once(connection->socket());
    sessions.start(std::move(connection), session);
  }
} catch (const boost::system::system_error& error) {
  throw EnvironmentError(
      fmt::format("cannot listen on {}: {}", address.to_string(), error.code().message()));
}

}  // namespace sogtest
