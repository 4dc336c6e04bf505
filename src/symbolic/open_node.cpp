#include "symbolic/open_node.h"

namespace sogtest {

void OpenNode::clear() {
  entries_.clear();
  slots_.assign(4, 0);
  grown_.clear();
  next_grown_ = 0;
}

std::uint32_t& OpenNode::slot_of(Tokens value) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = (static_cast<std::uint64_t>(value) * 0x9e3779b97f4a7c15U >> 32U) & mask;
  while (slots_[at] != 0 && entries_[slots_[at] - 1].value != value) at = (at + 1) & mask;
  return slots_[at];
}

void OpenNode::add(Buddy& buddy, Tokens value, Node rest) {
  if (rest == empty_node) return;
  if (const std::uint32_t slot = slot_of(value); slot != 0) {
    Entry& entry = entries_[slot - 1];
    if (rest == entry.rest.node()) return;
    Bdd united = buddy.unite(entry.rest.node(), rest);
    if (united.node() == entry.rest.node()) return;
    entry.rest = std::move(united);
    if (!std::exchange(entry.has_grown, true)) grown_.push_back(slot - 1);
    return;
  }
  grown_.push_back(static_cast<std::uint32_t>(entries_.size()));
  entries_.push_back({value, Bdd(rest), true});
  slot_of(value) = static_cast<std::uint32_t>(entries_.size());
  if (2 * entries_.size() <= slots_.size()) return;

  constexpr std::size_t bytes_per_slot = 48;
  buddy.claim(slots_.size() * bytes_per_slot);  // Only to see that a place this full fits.
  buddy.give_back(slots_.size() * bytes_per_slot);
  slots_.assign(2 * slots_.size(), 0);
  for (std::uint32_t i = 0; i < entries_.size(); ++i) slot_of(entries_[i].value) = i + 1;
}

std::optional<Branch> OpenNode::take_grown() {
  if (next_grown_ == grown_.size()) return std::nullopt;
  Entry& entry = entries_[grown_[next_grown_++]];
  entry.has_grown = false;
  return Branch{entry.value, entry.rest.node()};
}

std::vector<Branch> OpenNode::branches() const {
  std::vector<Branch> branches;
  for (const Entry& entry : entries_) branches.push_back({entry.value, entry.rest.node()});
  return branches;
}

Bdd OpenNode::close(Buddy& buddy, Field field) {
  sorted_.clear();
  for (const Entry& entry : entries_) sorted_.push_back({entry.value, entry.rest.node()});
  std::ranges::sort(sorted_, {}, &Branch::value);
  return buddy.join(field, sorted_);
}

}  // namespace sogtest
