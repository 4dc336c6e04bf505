#include "explore/global_state.h"

#include <algorithm>
#include <tuple>

#include "formats/json_writer.h"

namespace sogtest::exploration {
namespace {

/// Seven bits to a byte, since millions of keys are kept and most numbers in them are small.
template <class... Numbers>
void append(std::string& key, Numbers... numbers) {
  constexpr std::size_t continues = 0x80;
  for (std::size_t number : {static_cast<std::size_t>(numbers)...}) {
    for (; number >= continues; number >>= 7U) key += static_cast<char>(number | continues);
    key += static_cast<char>(number);
  }
}

}  // namespace

GlobalState::GlobalState(const Cluster& cluster)
    : nodes(cluster.nodes.size()), crashes_left(cluster.crashes), reboots_left(cluster.reboots) {}

std::vector<Step> GlobalState::enabled(const Cluster& cluster) const {
  std::vector<Step> steps;
  PerNode<NodeSet> taken_links(nodes.size());
  for (const Step& delivery : pending) {
    auto is_taken = taken_links[delivery.node][index_of(delivery.from)];
    if (!is_taken) steps.push_back(delivery);
    is_taken = cluster.delivery == Delivery::fifo;
  }
  for (const NodeId node : nodes.ids()) {
    if (nodes[node].is_up && crashes_left > 0 && cluster.nodes[node].may_crash)
      steps.push_back({Step::Kind::crash, node, node});
    if (!nodes[node].is_up && reboots_left > 0)
      steps.push_back({Step::Kind::reboot, node, node, nodes[node].local.disk});
  }
  return steps;
}

void GlobalState::apply(const Cluster& cluster, const Step& step, const Reaction& reaction) {
  if (step.kind == Step::Kind::crash) return crash(cluster, step.node);
  if (step.kind == Step::Kind::reboot) reboot(cluster, step.node);
  if (step.is_delivery()) std::erase(pending, step);
  nodes[step.node].local = reaction.after;
  for (const Send& sent : reaction.sends) send(step.node, sent.to, sent.message);
  for (const ValueId name : reaction.events) events.push_back({step.node, name});
}

void GlobalState::send(NodeId from, NodeId to, ValueId message) {
  // A lost message takes a serial too, so that serials do not depend on when the receiver crashed.
  const std::uint32_t serial = nodes[from].sent++;
  if (nodes[to].is_up) pending.push_back({Step::Kind::deliver, to, from, message, serial});
}

void GlobalState::crash(const Cluster& cluster, NodeId node) {
  --crashes_left;
  nodes[node].is_up = false;
  nodes[node].local.memory = ValueId::null;
  std::erase_if(pending, [&](const Step& delivery) {
    return delivery.node == node || (delivery.from == node && !delivery.is_notice());
  });
  if (!cluster.has_notices) return;
  for (const NodeId peer : nodes.ids()) send(node, peer, ValueId::null);
}

void GlobalState::reboot(const Cluster& cluster, NodeId node) {
  --reboots_left;
  nodes[node].is_up = true;
  for (const NodeId peer : nodes.ids()) {
    if (cluster.has_notices && !nodes[peer].is_up) send(peer, node, ValueId::null);
  }
}

std::size_t GlobalState::bytes() const {
  return sizeof(*this) + nodes.size() * sizeof(Node) + pending.size() * sizeof(Step) +
         events.size() * sizeof(Event);
}

std::string key_of(const std::vector<Event>& events) {
  std::string key;
  append(key, events.size());
  for (const Event& event : events) append(key, event.node, event.name);
  return key;
}

std::string key_of(const GlobalState& state, Delivery delivery) {
  std::string key = key_of(state.events);
  append(key, state.crashes_left, state.reboots_left);
  for (const GlobalState::Node& node : state.nodes)
    append(key, node.is_up, node.local.memory, node.local.disk);
  std::vector<Step> pending = state.pending;
  std::ranges::sort(pending, {}, [&](const Step& step) {
    const std::size_t place = delivery == Delivery::fifo ? step.serial : index_of(step.value);
    return std::tuple(step.node, step.from, place);
  });
  for (const Step& step : pending) append(key, step.node, step.from, step.value);
  return key;
}

std::string outcome_json(const Cluster& cluster, const Values& values, const GlobalState& state) {
  JsonWriter json;
  json.open_object(JsonWriter::Layout::one_line).key("nodes").open_object();
  for (const NodeId node : state.nodes.ids()) {
    const LocalState& local = state.nodes[node].local;
    json.key(cluster.name(node)).open_object().key("up").boolean(state.nodes[node].is_up);
    json.key("state").literal(values.json(local.memory));
    json.key("disk").literal(values.json(local.disk)).close();
  }
  json.close().key("events").open_list();
  for (const Event& event : state.events) {
    json.open_object().key("node").string(cluster.name(event.node));
    json.key("name").literal(values.json(event.name)).close();
  }
  return std::move(json.close().close()).finish();
}

}  // namespace sogtest::exploration
