#include "explore/future.h"

namespace sogtest::exploration {

void Future::add(NodeId node, const Reaction& reaction) {
  const std::uint64_t bit = std::uint64_t{1} << index_of(node);
  for (const Send& send : reaction.sends) rows_[index_of(send.to)] |= bit;
  if (!reaction.events.empty()) rows_.back() |= bit;
}

void Future::add(const Future& other) {
  for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row] |= other.rows_[row];
}

Future Future::after(const Renaming& renaming) const {
  std::vector<std::size_t> images(nodes());
  for (const NodeId node : IdRange<NodeId>(nodes()))
    images[index_of(node)] = index_of(renaming(node));
  return permuted(images);
}

Future Future::before(const Renaming& renaming) const {
  std::vector<std::size_t> images(nodes());
  for (const NodeId node : IdRange<NodeId>(nodes()))
    images[index_of(renaming(node))] = index_of(node);
  return permuted(images);
}

Future Future::permuted(const std::vector<std::size_t>& images) const {
  Future result = nothing(nodes());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    std::uint64_t& moved = result.rows_[row < nodes() ? images[row] : row];
    for (std::size_t bit = 0; bit < nodes(); ++bit)
      moved |= ((rows_[row] >> bit) & 1U) << images[bit];
  }
  return result;
}

}  // namespace sogtest::exploration
