#include <algorithm>

#include <fmt/core.h>

#include "oracle/clusters.h"

namespace sogtest::exploration::oracle {
namespace {

/// Choices that depend on nothing but what they are seeded with.
class Dice {
 public:
  template <class... Numbers>
  explicit Dice(Numbers... numbers) {
    (stir(static_cast<std::uint64_t>(numbers)), ...);
  }
  int below(int bound) {
    stir(1);
    return static_cast<int>((bits_ >> 33U) % static_cast<std::uint64_t>(bound));
  }
  bool one_in(int odds) { return below(odds) == 0; }

 private:
  void stir(std::uint64_t number) {
    bits_ = (bits_ + number + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
    bits_ = (bits_ ^ (bits_ >> 29U)) * 0x94d049bb133111eb;
  }

  std::uint64_t bits_ = 0;
};

/// Written as four digits and a name.
struct Memory {
  int mode = 0;
  int count = 0;
  int flag = 0;
  int epoch = 0;  ///< Never falls.
  std::string peer;

  static Memory read(const std::string& s) {
    return {s[0] - '0', s[1] - '0', s[2] - '0', s[3] - '0', s.substr(5)};
  }
  std::string text() const { return fmt::format("{}{}{}{} {}", mode, count, flag, epoch, peer); }
};

/// A message is its type and how many more hops it may cause, as two digits.
class RandomProtocol {
 public:
  RandomProtocol(std::uint64_t seed, ProtocolFeatures features) : seed_(seed), features_(features) {
    Dice dice(seed);
    nodes_ = (features.is_symmetric ? 3 : 2) + dice.below(features.crashes > 0 ? 2 : 3);
    if (features.is_symmetric) twins_ = dice.one_in(4) ? 3 : 2;
    event_odds_ = 2 + dice.below(3);
    hops_ = 1 + dice.below(2);
  }

  Cluster cluster() const {
    Cluster cluster = cluster_of(static_cast<std::size_t>(nodes_), features_.delivery);
    cluster.crashes = features_.crashes;
    cluster.reboots = features_.reboots;
    cluster.has_notices = seed_ % 4 != 0;
    cluster.symmetric.emplace_back();
    for (int i = 0; i < twins_; ++i) cluster.symmetric[0].push_back(static_cast<NodeId>(i));
    return cluster;
  }

  std::pair<Claim::Kind, std::string> classify(const Moment& moment) const {
    const int type = type_of(moment);
    Dice dice(seed_, role(moment.node), type);
    if (Memory::read(moment.state).epoch >= dice.below(is_notice(moment) ? 2 : 6))
      return {Claim::Kind::discard, ""};
    const int kind = dice.below(6);
    if (kind == 0) return {Claim::Kind::constant, std::to_string(dice.below(2))};
    return {kind == 1 ? Claim::Kind::increment : Claim::Kind::modify, ""};
  }

  void react(Moment& moment) const {
    if (moment.is_boot()) return boot(moment);
    Memory memory = Memory::read(moment.state);
    const auto [kind, constant] = classify(moment);
    if (kind == Claim::Kind::constant) memory.flag = std::stoi(constant);
    if (kind == Claim::Kind::increment) increment(moment, memory);
    if (kind == Claim::Kind::modify) modify(moment, memory);
    moment.state = memory.text();
  }

  /// It adds up digits without regard to their place, and so is symmetric.
  bool rejects(const std::string& outcome) const {
    std::uint64_t sum = 0;
    for (std::size_t i = 1; i < outcome.size(); ++i) {
      if (outcome[i - 1] != 'n') sum += static_cast<std::uint64_t>(outcome[i] * outcome[i]);
    }
    return Dice(seed_, sum).one_in(8);
  }

 private:
  static bool is_notice(const Moment& moment) { return moment.message.empty(); }
  static int type_of(const Moment& moment) {
    return is_notice(moment) ? 9 : moment.message[0] - '0';
  }
  static int hops_of(const Moment& moment) {
    return is_notice(moment) ? 1 : moment.message[1] - '0';
  }
  static std::string name(int index) { return fmt::format("n{}", index + 1); }
  int role(const std::string& node) const { return std::max(node[1] - '0', twins_); }

  void send(Moment& moment, const Memory& memory, int hops, Dice& dice) const {
    const std::string message = fmt::format("{}{}", dice.below(4), hops);
    const int target = dice.below(nodes_ + 1);
    if (target == nodes_) return moment.send(memory.peer, message);
    if (target >= twins_) return moment.send(name(target), message);
    // If all twins spoke to each other at once, there would be too many orders for `dfs`.
    if (role(moment.node) == twins_ && !dice.one_in(4)) return moment.send(memory.peer, message);
    for (int twin = 0; twin < twins_; ++twin) {
      if (name(twin) != moment.node) moment.send(name(twin), message);
    }
  }

  void maybe_emit(Moment& moment, Dice& dice) const {
    if (features_.has_events && dice.one_in(event_odds_))
      moment.events.push_back(dice.one_in(2) ? "saw " + moment.from : "tick");
  }

  void boot(Moment& moment) const {
    const Memory memory{.mode = moment.disk.empty() ? 0 : moment.disk[0] - '0',
                        .peer = moment.node};
    Dice dice(seed_, role(moment.node), moment.kind, memory.mode, -1);
    const bool is_reboot = moment.kind == Step::Kind::reboot;
    const bool is_sparing = is_reboot || features_.crashes > 0 || role(moment.node) == twins_;
    const int at_least = !is_reboot && role(moment.node) == nodes_ ? 1 : 0;
    for (int sends = at_least + dice.below(is_sparing ? 2 : 3); sends > 0; --sends)
      send(moment, memory, is_reboot ? 0 : dice.below(hops_ + 1), dice);
    if (is_reboot) maybe_emit(moment, dice);
    moment.state = memory.text();
  }

  /// Each may be acknowledged, and whichever comes second completes a quorum; but not both where
  /// the order of what is sent would show.
  void increment(Moment& moment, Memory& memory) const {
    Dice dice(seed_, role(moment.node), memory.mode, -2);
    const bool acknowledges = dice.one_in(2);
    if (acknowledges && hops_of(moment) > 0) moment.send(moment.from, "00");
    memory.count = std::min(memory.count + 1, 9);
    if (acknowledges && features_.delivery == Delivery::fifo) return;
    if (memory.count == 2) send(moment, memory, 0, dice);
  }

  void modify(Moment& moment, Memory& memory) const {
    Dice dice(seed_, role(moment.node), type_of(moment), memory.mode, memory.count, memory.flag,
              memory.peer == moment.from);
    memory.mode = dice.below(3);
    if (dice.one_in(3)) memory.epoch = std::min(memory.epoch + 1, 9);
    if (dice.one_in(2)) memory.peer = moment.from;
    if (dice.one_in(3)) moment.disk = std::to_string(memory.mode);
    if (features_.may_loop && dice.one_in(2)) return send(moment, memory, hops_of(moment), dice);
    for (int sends = hops_of(moment) > 0 ? dice.below(is_notice(moment) ? 2 : 3) : 0; sends > 0;
         --sends)
      send(moment, memory, hops_of(moment) - 1, dice);
    maybe_emit(moment, dice);
  }

  std::uint64_t seed_;
  ProtocolFeatures features_;
  int nodes_ = 0;
  int twins_ = 0;  ///< The first so many nodes are symmetric.
  int event_odds_ = 0;
  int hops_ = 0;
};

}  // namespace

Protocol random_protocol(std::uint64_t seed, ProtocolFeatures features) {
  const RandomProtocol rules(seed, features);
  return {rules.cluster(), std::bind_front(&RandomProtocol::react, rules),
          std::bind_front(&RandomProtocol::classify, rules),
          std::bind_front(&RandomProtocol::rejects, rules)};
}

Protocol remembering_protocol(std::uint64_t seed, ProtocolFeatures features) {
  const int nodes = 3 + Dice(seed).below(2);
  Cluster cluster = cluster_of(static_cast<std::size_t>(nodes), features.delivery);
  cluster.crashes = features.crashes;
  cluster.reboots = features.reboots;
  const auto react = [=](Moment& moment) {
    moment.state += " " + moment.from + " " + moment.message;
    Dice dice(seed, std::hash<std::string>()(moment.node + moment.state));
    // A message is the way that it has come.
    const bool is_first = moment.kind == Step::Kind::start && moment.node == "n1";
    const bool goes_on = !moment.message.empty() && moment.message.size() < 3;
    for (int i = is_first ? 2 + dice.below(2) : goes_on ? dice.below(5) - 2 : 0; i > 0; --i)
      moment.send(fmt::format("n{}", 1 + dice.below(nodes)), moment.message + std::to_string(i));
    if (features.has_events && dice.one_in(2)) moment.events.emplace_back("tick");
  };
  return {cluster, react};
}

}  // namespace sogtest::exploration::oracle
