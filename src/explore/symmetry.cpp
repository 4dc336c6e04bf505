#include "explore/symmetry.h"

#include <algorithm>

namespace sogtest::exploration {

ValueId Renaming::operator()(ValueId value) {
  if (value == ValueId::null) return value;
  if (index_of(value) >= known_.size()) known_.resize(index_of(value) + 1, ValueId::null);
  if (known_[value] != ValueId::null) return known_[value];
  return known_[value] = values_->reworded(value, [&](std::string_view word) -> std::string_view {
    const auto node = cluster_->find(word);
    return node ? cluster_->name(images_[*node]) : word;
  });
}

Step Renaming::operator()(Step step) {
  auto& rename = *this;
  return {step.kind, rename(step.node), rename(step.from), rename(step.value), step.serial};
}

Reaction Renaming::operator()(Reaction reaction) {
  auto& rename = *this;
  reaction.after = {rename(reaction.after.memory), rename(reaction.after.disk)};
  for (Send& send : reaction.sends) send = {rename(send.to), rename(send.message)};
  for (ValueId& event : reaction.events) event = rename(event);
  return reaction;
}

GlobalState Renaming::operator()(const GlobalState& state) {
  auto& rename = *this;
  GlobalState image = state;
  for (const NodeId node : state.nodes.ids()) {
    GlobalState::Node& moved = image.nodes[rename(node)] = state.nodes[node];
    moved.local = {rename(moved.local.memory), rename(moved.local.disk)};
  }
  for (Step& delivery : image.pending) delivery = rename(delivery);
  for (Event& event : image.events) event = {rename(event.node), rename(event.name)};
  return image;
}

Symmetry::Symmetry(const Cluster& cluster, Values& values) : cluster_(&cluster), values_(&values) {
  // The groups turn like the wheels of an odometer.
  std::vector<std::vector<NodeId>> wheels = cluster.symmetric;
  const auto turn = [](auto& wheel) { return std::ranges::next_permutation(wheel).found; };
  while (std::ranges::any_of(wheels, turn)) {
    PerNode<NodeId> images;
    for (const NodeId node : cluster.nodes.ids()) images.add(node);
    for (std::size_t group = 0; group < wheels.size(); ++group) {
      for (std::size_t i = 0; i < wheels[group].size(); ++i)
        images[cluster.symmetric[group][i]] = wheels[group][i];
    }
    renamings_.emplace_back(cluster, values, std::move(images));
  }
}

Symmetry::Canonical Symmetry::canonical(const GlobalState& state) {
  Canonical least{key_of(state, cluster_->delivery)};
  for (Renaming& renaming : renamings_) {
    std::string key = key_of(renaming(state), cluster_->delivery);
    if (key < least.key) least = {std::move(key), &renaming};
  }
  return least;
}

std::string Symmetry::digest(const GlobalState& state) {
  std::string least = outcome_json(*cluster_, *values_, state);
  for (Renaming& renaming : renamings_)
    least = std::min(least, outcome_json(*cluster_, *values_, renaming(state)));
  return digest_of(least);
}

std::size_t Symmetry::bytes() const {
  std::size_t total = 0;
  for (const Renaming& renaming : renamings_) total += renaming.bytes();
  return total;
}

}  // namespace sogtest::exploration
