#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "oracle/clusters.h"

namespace sogtest::exploration::oracle {
namespace {

using Texts = std::vector<std::string>;
using Link = std::pair<std::size_t, std::size_t>;

struct World {
  std::vector<bool> is_up;
  Texts states;
  Texts disks;
  std::multimap<Link, std::string> network;  ///< In the order of sending. A notice is empty.
  Texts events;
  std::uint32_t crashes = 0;
  std::uint32_t reboots = 0;

  auto tied() const { return std::tie(is_up, states, disks, network, events, crashes, reboots); }
  bool operator<(const World& other) const { return tied() < other.tied(); }
};

std::string json_of(const std::string& text) {
  return text.empty() ? "null" : '"' + text + '"';
}

class BruteForce {
 public:
  explicit BruteForce(const Protocol& protocol)
      : protocol_(&protocol), names_(protocol.cluster.names()) {}

  World initial() const {
    const std::size_t n = names_.size();
    World world{std::vector(n, true), Texts(n), Texts(n)};
    for (std::size_t node = 0; node < n; ++node) react(world, Step::Kind::start, {node, node}, "");
    return world;
  }

  std::vector<World> successors(const World& world) const {
    const Cluster& cluster = protocol_->cluster;
    std::vector<World> next;
    for (auto it = world.network.begin(); it != world.network.end(); ++it) {
      if (cluster.delivery == Delivery::fifo && it != world.network.lower_bound(it->first))
        continue;
      World& after = next.emplace_back(world);
      after.network.erase(
          std::next(after.network.begin(), std::distance(world.network.begin(), it)));
      react(after, Step::Kind::deliver, it->first, it->second);
    }
    for (std::size_t node = 0; node < names_.size(); ++node) {
      if (world.is_up[node] && world.crashes < cluster.crashes)
        crash(next.emplace_back(world), node);
      if (!world.is_up[node] && world.reboots < cluster.reboots)
        reboot(next.emplace_back(world), node);
    }
    return next;
  }

  std::string outcome(const World& world) const {
    Texts nodes;
    for (std::size_t node = 0; node < names_.size(); ++node) {
      nodes.push_back(fmt::format(R"("{}": {{"up": {}, "state": {}, "disk": {}}})", names_[node],
                                  bool{world.is_up[node]}, json_of(world.states[node]),
                                  json_of(world.disks[node])));
    }
    return fmt::format("{{\"nodes\": {{{}}}, \"events\": [{}]}}\n", fmt::join(nodes, ", "),
                       fmt::join(world.events, ", "));
  }

 private:
  void react(World& world, Step::Kind kind, Link link, const std::string& message) const {
    const std::size_t node = link.second;
    Moment moment{kind,    names_[node],       names_[link.first],
                  message, world.states[node], world.disks[node]};
    protocol_->react(moment);
    world.states[node] = moment.state;
    world.disks[node] = moment.disk;
    for (const auto& [name, text] : moment.sends) {
      const auto to = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
      if (world.is_up[to]) world.network.emplace(Link(node, to), text);
    }
    for (const std::string& event : moment.events)
      world.events.push_back(fmt::format(R"({{"node": "{}", "name": "{}"}})", names_[node], event));
  }

  void notify(World& world, std::size_t down, std::size_t peer) const {
    if (protocol_->cluster.has_notices && !world.is_up[down] && world.is_up[peer])
      world.network.emplace(Link(down, peer), "");
  }

  void crash(World& world, std::size_t node) const {
    ++world.crashes;
    world.is_up[node] = false;
    world.states[node].clear();
    std::erase_if(world.network, [&](const auto& entry) {
      return entry.first.second == node || (entry.first.first == node && !entry.second.empty());
    });
    for (std::size_t peer = 0; peer < names_.size(); ++peer) notify(world, node, peer);
  }

  void reboot(World& world, std::size_t node) const {
    ++world.reboots;
    world.is_up[node] = true;
    for (std::size_t peer = 0; peer < names_.size(); ++peer) notify(world, peer, node);
    react(world, Step::Kind::reboot, {node, node}, "");
  }

  const Protocol* protocol_;
  Texts names_;
};

}  // namespace

std::optional<std::set<std::string>> all_outcomes(const Protocol& protocol,
                                                  std::size_t most_states) {
  const BruteForce rules(protocol);
  std::set<World> seen{rules.initial()};
  std::set<std::string> outcomes;
  for (std::vector open{&*seen.begin()}; !open.empty();) {
    if (seen.size() > most_states) return std::nullopt;
    const World& world = *open.back();
    open.pop_back();
    if (world.network.empty()) outcomes.insert(rules.outcome(world));
    for (World& next : rules.successors(world)) {
      if (const auto [at, is_new] = seen.insert(std::move(next)); is_new) open.push_back(&*at);
    }
  }
  return outcomes;
}

}  // namespace sogtest::exploration::oracle
