#include "explore/cluster.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "explore/values.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

constexpr std::array<const char*, 2> delivery_names{"fifo", "any"};
constexpr std::int64_t max_faults = 100;
/// Each state is compared under every permutation.
constexpr std::size_t max_permutations = 720;

bool flag_of(const JsonValue& object, const char* key, bool by_default) {
  const auto flag = object.find(key);
  return flag ? flag->boolean() : by_default;
}

std::uint32_t budget_of(const JsonValue& root, const char* key) {
  const auto budget = root.find(key);
  return budget ? static_cast<std::uint32_t>(budget->count(max_faults)) : 0;
}

std::string read_command(const JsonValue& value) {
  if (trimmed(value.string()).empty()) value.fail("the command is empty");
  if (value.string().find('\0') != std::string::npos) value.fail("the command has a NUL in it");
  return value.string();
}

std::vector<std::string> read_names(const JsonValue& group) {
  constexpr std::size_t longest = 64;
  const std::string& name = group["name"].string();
  if (name.empty() || name.size() > longest || !std::ranges::all_of(name, is_word_character) ||
      name.front() <= '9') {
    group["name"].fail(fmt::format(
        "a name is up to {} ASCII letters and digits, and begins with a letter", longest));
  }
  const auto count = group.find("count");
  if (!count) return {name};
  if (count->integer() < 1 || count->integer() > std::int64_t{max_nodes})
    count->fail(fmt::format("expected a whole number from 1 to {}", max_nodes));
  std::vector<std::string> names;
  for (std::int64_t i = 1; i <= count->integer(); ++i) names.push_back(name + std::to_string(i));
  return names;
}

void read_nodes(const JsonValue& list, Cluster& cluster) {
  std::size_t permutations = 1;
  for (const JsonValue& group : list.items()) {
    group.allow_only({"name", "count", "command", "symmetric", "may_crash"});
    const bool is_symmetric = flag_of(group, "symmetric", false);
    std::vector<NodeId> members;
    for (const std::string& name : read_names(group)) {
      if (cluster.find(name)) group["name"].fail("two nodes are called " + quote(name));
      if (cluster.nodes.size() == max_nodes)
        group.fail(fmt::format("a cluster has at most {} nodes", max_nodes));
      members.push_back(cluster.nodes.add(
          {name, read_command(group["command"]), flag_of(group, "may_crash", true)}));
      if (is_symmetric) permutations *= members.size();
      if (permutations > max_permutations) {
        group["symmetric"].fail(
            fmt::format("the symmetric nodes have more than {} permutations, as six nodes have",
                        max_permutations));
      }
    }
    if (is_symmetric) cluster.symmetric.push_back(std::move(members));
  }
  if (cluster.nodes.empty()) list.fail("a cluster needs a node");
}

void read_property(const JsonValue& property, const std::filesystem::path& folder,
                   Cluster& cluster) {
  property.allow_only({"checker", "model", "observe"});
  if (const auto checker = property.find("checker")) cluster.checker = read_command(*checker);
  if (const auto model = property.find("model")) cluster.model = folder / model->string();
  if (cluster.checker.has_value() == cluster.model.has_value())
    property.fail(R"(give one of "checker" and "model")");
  if (const auto observe = property.find("observe")) {
    const std::vector<std::string> patterns = observe->strings();
    cluster.observed.emplace(patterns.begin(), patterns.end());
  }
}

}  // namespace

std::vector<std::string> Cluster::names() const {
  std::vector<std::string> all;
  for (const Node& node : nodes) all.push_back(node.name);
  return all;
}

std::optional<NodeId> Cluster::find(std::string_view node_name) const {
  const auto found = std::ranges::find(nodes, node_name, &Node::name);
  if (found == nodes.end()) return std::nullopt;
  return static_cast<NodeId>(found - nodes.begin());
}

NodeId Cluster::read_name(const JsonValue& value) const {
  if (const auto node = find(value.string())) return *node;
  value.fail("there is no node " + quote(value.string()) + suggestion(value.string(), names()));
}

Cluster read_cluster(const Source& source) {
  const JsonFile file(source);
  const JsonValue root = file.root();
  root.allow_only({"$schema", "nodes", "delivery", "crashes", "reboots", "notices", "property"});
  Cluster cluster;
  cluster.folder = std::filesystem::absolute(source.name).parent_path();
  read_nodes(root["nodes"], cluster);
  cluster.delivery = static_cast<Delivery>(root["delivery"].one_of(delivery_names));
  cluster.crashes = budget_of(root, "crashes");
  cluster.reboots = budget_of(root, "reboots");
  if (cluster.reboots > 0 && cluster.crashes == 0)
    root["reboots"].fail(R"(only a crashed node can reboot, and "crashes" is 0)");
  cluster.has_notices = flag_of(root, "notices", true);
  read_property(root["property"], std::filesystem::path(source.name).parent_path(), cluster);
  return cluster;
}

}  // namespace sogtest::exploration
