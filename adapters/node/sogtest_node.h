// Runs a node under `sogtest explore`. Copy this file: it needs only C++17, POSIX and
// nlohmann/json.
//
// Derive from `sogtest::node::Node`, and call `serve` with a function that makes one. See
// docs/exploration.md.

#pragma once

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>
#include <unistd.h>

namespace sogtest::node {

using Json = nlohmann::json;

/// What a message would do to a node.
struct Claim {
  static Claim discard() { return {"discard", nullptr}; }
  static Claim increment() { return {"increment", nullptr}; }
  static Claim constant(Json set_to) { return {"constant", std::move(set_to)}; }
  static Claim modify() { return {"modify", nullptr}; }

  const char* effect;
  Json value;
};

/// JSON lines to and from sogtest.
class Connection {
 public:
  Connection() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(socket_); }

  void open(const std::string& host_and_port) const {
    const std::size_t colon = host_and_port.rfind(':');
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = inet_addr(host_and_port.substr(0, colon).c_str());
    address.sin_port =
        htons(static_cast<std::uint16_t>(std::stoi(host_and_port.substr(colon + 1))));
    checked(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address));
    const int on = 1;
    checked(setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
  }

  void write(const Json& reply) { unsent_ += reply.dump() + '\n'; }

  /// Sends the replies whenever it must wait, so that a batch of requests costs one write.
  std::optional<Json> read() {
    std::size_t end = 0;
    while ((end = unread_.find('\n')) == std::string::npos) {
      while (!unsent_.empty())
        unsent_.erase(0, checked(::send(socket_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL)));
      std::array<char, 4096> block;
      const ssize_t count = recv(socket_, block.data(), block.size(), 0);
      if (count == 0) return std::nullopt;
      unread_.append(block.data(), checked(count));
    }
    Json request = Json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    return request;
  }

 private:
  static std::size_t checked(ssize_t result) {
    if (result >= 0) return static_cast<std::size_t>(result);
    if (errno == EINTR) return 0;
    throw std::system_error(errno, std::generic_category(), "the connection to sogtest failed");
  }

  int socket_;
  std::string unread_;
  std::string unsent_;
};

/// One life of a node. Its name, its peers and its disk are set before `start` is called.
class Node {
 public:
  using Factory = std::function<std::unique_ptr<Node>()>;

  virtual ~Node() = default;

  /// Called at the start of each run, and after a reboot.
  virtual void start() {}
  /// Handles one message to its end.
  virtual void receive(const std::string& /*sender*/, const Json& /*message*/) {}
  /// Handles the notice that a peer has crashed.
  virtual void peer_down(const std::string& /*peer*/) {}
  /// What the checker sees. For `semantic`, all that affects what the node does next.
  virtual Json state() const = 0;
  /// What a message would do in a reported state. It is null for a notice.
  virtual Claim classify(const Json& /*state*/, const Json& /*disk*/, const std::string& /*sender*/,
                         const Json& /*message*/) const {
    return Claim::modify();
  }

 protected:
  const std::string& name() const { return name_; }
  /// Every node's name, this one's too.
  const std::vector<std::string>& nodes() const { return nodes_; }
  bool rebooted() const { return rebooted_; }
  /// What the node keeps here survives a crash. It is null at first.
  Json& disk() { return disk_; }

  void send(const std::string& to, const Json& message) const {
    connection_->write({{"type", "send"}, {"to", to}, {"message", message}});
  }
  /// Sends to every other node.
  void broadcast(const Json& message) const {
    for (const std::string& peer : nodes_) {
      if (peer != name_) send(peer, message);
    }
  }
  /// Tells the property that something has happened.
  void event(const std::string& text) const {
    connection_->write({{"type", "event"}, {"name", text}});
  }

 private:
  friend void serve(const Factory& make_node, bool resets);

  Json answer(const Json& request) {
    const std::string type = request.at("type");
    if (type == "classify") {
      const Claim claim = classify(request.at("state"), request.at("disk"), request.at("from"),
                                   request.at("message"));
      return {{"type", "claim"}, {"effect", claim.effect}, {"value", claim.value}};
    }
    if (type == "deliver") receive(request.at("from"), request.at("message"));
    if (type == "down") peer_down(request.at("node"));
    if (type == "start") {
      request.at("node").get_to(name_);
      request.at("nodes").get_to(nodes_);
      request.at("reboot").get_to(rebooted_);
      disk_ = request.at("disk");
      start();
    }
    return {{"type", "idle"}, {"state", state()}, {"disk", disk_}};
  }

  Connection* connection_ = nullptr;
  std::string name_;
  std::vector<std::string> nodes_;
  bool rebooted_ = false;
  Json disk_ = Json::value_t::null;
};

/// Answers sogtest until it hangs up, with a new node for each start. Without `resets`, each start
/// gets a new process, for nodes that keep state in globals.
inline void serve(const Node::Factory& make_node, bool resets) {
  const char* address = std::getenv("SOGTEST_ADDRESS");
  if (address == nullptr)
    throw std::runtime_error("SOGTEST_ADDRESS is not set; run this through `sogtest explore`");
  Connection connection;
  connection.open(address);
  connection.write({{"type", "hello"}, {"resets", resets}, {"classifies", true}});
  std::unique_ptr<Node> node;
  while (const std::optional<Json> request = connection.read()) {
    if (request->at("type") == "start") {
      node.reset();
      node = make_node();
      node->connection_ = &connection;
    }
    connection.write(node->answer(*request));
  }
}

inline void serve(const Node::Factory& make_node) {
  serve(make_node, true);
}

}  // namespace sogtest::node
