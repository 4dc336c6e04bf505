#include "oracle/systems.h"

#include <deque>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "oracle/brute_force.h"
#include "oracle/nets.h"

namespace sogtest::oracle {
namespace {

using Kind = Observation::Kind;

std::string without_ending(std::string_view bytes) {
  return std::string(bytes.substr(0, bytes.size() - (bytes.ends_with('\n') ? 1 : 0)));
}

class RespondingLink final : public Link {
 public:
  explicit RespondingLink(Responder responder) : responder_(std::move(responder)) { send(0, ""); }

  void send(Channel channel, std::string_view bytes) override {
    std::istringstream lines(responder_(without_ending(bytes)));
    for (std::string line; std::getline(lines, line, '|');)
      pending_.push_back({line == "CLOSE" ? Kind::closed : Kind::line, channel, line});
  }
  Observation receive(Duration /*timeout*/) override {
    if (pending_.empty()) return {Kind::silence};
    Observation seen = pending_.front();
    pending_.pop_front();
    return seen;
  }
  void finish_sending() override {}

 private:
  Responder responder_;
  std::deque<Observation> pending_;
};

class ConformingLink final : public Link {
 public:
  ConformingLink(NetDrawing net, std::size_t channels, std::uint64_t seed)
      : net_(std::move(net)),
        counts_(initial_counts(net_)),
        random_(seed),
        inbound_(channels),
        outbound_(channels) {}

  void send(Channel channel, std::string_view bytes) override {
    post(inbound_[channel], without_ending(bytes));
    for (std::size_t ticks = random_.below(3); ticks > 0; --ticks) tick();
  }

  Observation receive(Duration /*timeout*/) override {
    constexpr int ticks_in_a_timeout = 600;
    for (int waited = 0; waited < ticks_in_a_timeout; ++waited) {
      const auto channel = static_cast<Channel>(random_.below(outbound_.size()));
      if (has_arrived(outbound_[channel])) return {Kind::line, channel, take(outbound_[channel])};
      tick();
    }
    return {Kind::silence};
  }
  void finish_sending() override {}

 private:
  using Queue = std::deque<std::pair<std::size_t, std::string>>;

  void post(Queue& queue, std::string message) {
    queue.emplace_back(now_ + random_.below(6), std::move(message));
  }
  bool has_arrived(const Queue& queue) const {
    return !queue.empty() && queue.front().first <= now_;
  }
  static std::string take(Queue& queue) {
    std::string message = queue.front().second;
    queue.pop_front();
    return message;
  }
  std::size_t channel_of(const std::string& label) const {
    return label.ends_with('1') ? inbound_.size() - 1 : 0;
  }

  bool can_fire(TransitionId t) const {
    const std::string& label = net_.transitions[t].label;
    const Queue& inputs = inbound_[channel_of(label)];
    const bool is_spontaneous = label == "tau" || label.starts_with('!');
    return fired(net_, counts_, t) &&
           (is_spontaneous ||
            (has_arrived(inputs) &&
             inputs.front().second == label.substr(label.starts_with('?') ? 1 : 0)));
  }

  void tick() {
    ++now_;
    std::vector<TransitionId> choices;
    for (const TransitionId t : net_.transitions.ids()) {
      if (can_fire(t)) choices.push_back(t);
    }
    if (choices.empty()) {  // An input that is not specified lets the system do anything.
      for (std::size_t c = 0; c < inbound_.size(); ++c) {
        if (has_arrived(inbound_[c])) post(outbound_[c], "unspecified " + take(inbound_[c]));
      }
      return;
    }
    const TransitionId t = random_.pick(choices);
    const std::string& label = net_.transitions[t].label;
    counts_ = fired(net_, counts_, t).value();
    if (label == "tau") return;
    if (!label.starts_with('!')) take(inbound_[channel_of(label)]);
    if (!label.starts_with('?'))
      post(outbound_[channel_of(label)], label.starts_with('!') ? label.substr(1) : "ok");
  }

  NetDrawing net_;
  Counts counts_;
  Random random_;
  std::size_t now_ = 0;
  std::vector<Queue> inbound_;
  std::vector<Queue> outbound_;
};

}  // namespace

Connector responding(Responder responder) {
  return [responder = std::move(responder)](std::size_t /*channels*/) {
    return std::make_unique<RespondingLink>(responder);
  };
}

Connector scripted(std::map<std::string, std::string> script) {
  return responding(
      [script = std::move(script)](const std::string& input) mutable { return script[input]; });
}

Connector conforming(const NetDrawing& net, std::uint64_t seed) {
  return [net, next = std::make_shared<std::uint64_t>(seed << 20U)](std::size_t channels) {
    return std::make_unique<ConformingLink>(net, channels, ++*next);
  };
}

NetDrawing random_protocol(std::uint64_t seed) {
  constexpr std::array labels{"?a0", "?b1", "?c0", "!x0", "!y1", "!z0", "call0", "call1", "tau"};
  NetDrawing net = random_net(seed);
  Random random(seed);
  for (Transition& transition : net.transitions) transition.label = random.pick(labels);
  return net;
}

std::string two_connections(const NetDrawing& net) {
  std::set<std::string> entries;
  for (const Transition& transition : net.transitions) {
    const std::string& label = transition.label;
    if (!label.ends_with('1')) continue;
    entries.insert(fmt::format(R"("{}": {{"connection": "1", "{}": "{}"}})", label,
                               label[0] == '!' ? "expect" : "send",
                               label.substr(label[0] == 'c' ? 0 : 1)));
  }
  return fmt::format(R"({{"connections": ["0", "1"], "labels": {{{}}}}})", fmt::join(entries, ","));
}

Specification specification_of(const NetDrawing& net, const std::string& bindings) {
  const auto model = std::make_shared<PetriNet>(net);
  const Actions actions = read_actions(model->labels());
  const Source source{"b.json", bindings};
  return {model, actions, read_bindings(JsonFile(source).root(), model->labels(), actions)};
}

RunResult replay_all(const Suite& suite, const Connector& connect, ReplayOptions options) {
  options.tests = shard_of(suite, 1, 1);
  return replay(suite, connect, options, [](const TestResult& /*test*/) {});
}

}  // namespace sogtest::oracle
