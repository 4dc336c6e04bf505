#include "adapters/node_processes.h"

#include <deque>
#include <optional>

#include <fmt/core.h>

#include "adapters/node_protocol.h"
#include "adapters/process.h"
#include "adapters/tcp.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

using Clock = std::chrono::steady_clock;

Duration time_until(Clock::time_point deadline) {
  return std::chrono::ceil<Duration>(deadline - Clock::now());
}

/// One life of one node's process.
class NodeProcess {
 public:
  NodeProcess(const Cluster& cluster, NodeId node, NodeTimeouts timeouts)
      : name_(cluster.name(node)),
        timeouts_(timeouts),
        listener_(std::in_place, Address{"127.0.0.1"}),
        link_(timeouts.step),
        process_(
            cluster.nodes[node].command, -1, -1,
            {cluster.folder,
             {"SOGTEST_ADDRESS=" + listener_->address().to_string(), "SOGTEST_NODE=" + name_}}) {}

  /// Waits for the process to connect, the first time.
  const NodeProtocol::Hello& hello() {
    if (listener_) {
      link_.add(accept());
      hello_ = read(Clock::now() + timeouts_.start, NodeProtocol::read_hello);
      listener_.reset();
    }
    return hello_;
  }

  void send(std::string_view lines) { link_.send(0, lines); }

  /// What `parse` makes of the next line.
  template <class Parse>
  std::invoke_result_t<Parse, std::string> read(Clock::time_point deadline, Parse parse) {
    const Observation seen = link_.receive(time_until(deadline));
    if (seen.kind != Observation::Kind::line) fail(seen);
    try {
      return parse(seen.line);
    } catch (const InputError& error) {
      throw NodeError(Problem::bad_reply,
                      fmt::format("{} sent {}: {}", name_, quote(seen.line), error.what()));
    }
  }

 private:
  Descriptor accept() {
    constexpr auto slice = std::chrono::milliseconds(20);
    for (const auto deadline = Clock::now() + timeouts_.start; Clock::now() < deadline;) {
      // It may have connected before it ended, and a launcher that succeeds leaves it running.
      const auto status = process_.status_within(Duration::zero());
      if (auto socket = listener_->try_accept(slice)) return std::move(*socket);
      if (status.value_or(0) != 0) {
        throw EnvironmentError(fmt::format("the command of {} ended before it connected ({})",
                                           name_, describe_status(*status)));
      }
    }
    throw EnvironmentError(fmt::format("{} did not connect to SOGTEST_ADDRESS within {:g} s", name_,
                                       seconds_of(timeouts_.start)));
  }

  [[noreturn]] void fail(const Observation& seen) {
    using Kind = Observation::Kind;
    if (seen.kind == Kind::overlong) {
      throw NodeError(Problem::bad_reply,
                      fmt::format("{} sent a line of more than {} bytes", name_, max_line_bytes));
    }
    if (seen.kind == Kind::unfinished) {
      throw NodeError(Problem::bad_reply,
                      fmt::format("{} sent {} and no line ending", name_, quote(seen.line)));
    }
    if (seen.kind == Kind::silence && listener_)
      throw NodeError(Problem::bad_reply, name_ + R"( connected, but sent no "hello")");
    if (seen.kind == Kind::silence) {
      throw NodeError(Problem::hung, fmt::format("{} hung: it did not finish a reply within {:g} s",
                                                 name_, seconds_of(timeouts_.step)));
    }
    const auto status = process_.status_within(std::chrono::milliseconds(500));
    throw NodeError(Problem::died,
                    fmt::format("{} died ({})", name_,
                                status ? describe_status(*status) : "it closed its connection"));
  }

  std::string name_;
  NodeTimeouts timeouts_;
  std::optional<TcpListener> listener_;  ///< Until the node has said hello.
  NodeProtocol::Hello hello_;
  StreamLink link_;
  Process process_;  ///< Stopped first, so that it does not complain of a lost connection.
};

class NodeProcesses final : public Nodes {
 public:
  NodeProcesses(const Cluster& cluster, Values& values, NodeTimeouts timeouts)
      : cluster_(&cluster),
        protocol_(cluster, values),
        timeouts_(timeouts),
        slots_(cluster.nodes.size()) {}

  void post(const Step& step) override { slots_[step.node].unsent.push_back(step); }

  Reaction collect(NodeId node) override {
    return stopping_all_on_error([&] {
      for (const NodeId each : slots_.ids()) launch_if_due(each);
      for (Slot& slot : slots_) flush(slot);
      --slots_[node].awaited;
      return read_reaction(node);
    });
  }

  Claim classify(LocalState state, const Step& delivery) override {
    NodeProcess& process = *slots_[delivery.node].process;
    if (!process.hello().classifies) return {};
    return stopping_all_on_error([&] {
      process.send(protocol_.question(state, delivery));
      try {
        return process.read(Clock::now() + timeouts_.step,
                            [&](const std::string& line) { return protocol_.read_claim(line); });
      } catch (const NodeError& error) {
        throw NodeError(Problem::bad_reply,
                        fmt::format("{}, when asked {}", error.what(),
                                    quote(trimmed(protocol_.question(state, delivery)))));
      }
    });
  }

 private:
  struct Slot {
    std::unique_ptr<NodeProcess> process;
    std::deque<Step> unsent;
    std::size_t awaited = 0;
    bool has_booted = false;

    bool needs_new_process() const {
      return !process || (has_booted && !unsent.front().is_delivery() && !process->hello().resets);
    }
  };

  template <class Action>
  std::invoke_result_t<Action> stopping_all_on_error(Action action) {
    try {
      return action();
    } catch (const NodeError&) {
      for (Slot& slot : slots_) slot = {};
      throw;
    }
  }

  void launch_if_due(NodeId node) {
    Slot& slot = slots_[node];
    if (slot.unsent.empty() || slot.awaited > 0 || !slot.needs_new_process()) return;
    slot.process.reset();
    slot.process = std::make_unique<NodeProcess>(*cluster_, node, timeouts_);
    slot.has_booted = false;
  }

  /// One write for all that is queued, as a round trip costs more than a step does.
  void flush(Slot& slot) const {
    std::string lines;
    for (; !slot.unsent.empty() && !slot.needs_new_process(); slot.unsent.pop_front()) {
      slot.process->hello();
      lines += protocol_.request(slot.unsent.front());
      slot.has_booted = true;
      ++slot.awaited;
    }
    if (!lines.empty()) slot.process->send(lines);
  }

  Reaction read_reaction(NodeId node) {
    constexpr std::size_t max_lines = 10'000;
    const auto deadline = Clock::now() + timeouts_.step;
    Reaction reaction;
    const auto add = [&](const std::string& line) {
      return protocol_.read_reaction(line, reaction);
    };
    for (std::size_t lines = 0; lines < max_lines; ++lines) {
      if (slots_[node].process->read(deadline, add)) return reaction;
    }
    throw NodeError(Problem::hung, fmt::format("{} hung: it sent {} lines and was still not idle",
                                               cluster_->name(node), max_lines));
  }

  const Cluster* cluster_;
  NodeProtocol protocol_;
  NodeTimeouts timeouts_;
  PerNode<Slot> slots_;
};

}  // namespace

std::unique_ptr<Nodes> node_processes(const Cluster& cluster, Values& values,
                                      NodeTimeouts timeouts) {
  return std::make_unique<NodeProcesses>(cluster, values, timeouts);
}

}  // namespace sogtest::exploration
