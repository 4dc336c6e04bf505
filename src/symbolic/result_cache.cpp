#include "symbolic/result_cache.h"

namespace sogtest {

ResultCache::~ResultCache() {
  for (const Entry& entry : entries_) {
    if (entry.key.node == empty_node) continue;
    Bdd::release(entry.key.node);
    Bdd::release(entry.result);
  }
  buddy_->give_back(entries_.size() * sizeof(Entry));
}

void ResultCache::grow() {
  const std::size_t size = std::max<std::size_t>(256, 2 * entries_.size());
  buddy_->claim(size * sizeof(Entry));
  const LargeVector<Entry> old = std::exchange(entries_, LargeVector<Entry>(size));
  for (const Entry& entry : old) {
    if (entry.key.node != empty_node) entries_[slot_of(entry.key)] = entry;
  }
  buddy_->give_back(old.size() * sizeof(Entry));
}

}  // namespace sogtest
