#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "symbolic/buddy.h"

namespace sogtest {

/// Results of an operation on nodes. It forgets nothing, and keeps its keys and results referenced,
/// because garbage collection would otherwise give their numbers to other nodes.
class ResultCache {
 public:
  struct Key {
    Node node = empty_node;  ///< Never `empty_node` in a stored key.
    std::uint32_t level = 0;
    std::uint32_t operation = 0;
    bool operator==(const Key&) const = default;
  };

  explicit ResultCache(Buddy& buddy) : buddy_(&buddy) { grow(); }
  ~ResultCache();
  ResultCache(const ResultCache&) = delete;
  ResultCache& operator=(const ResultCache&) = delete;

  std::optional<Node> find(Key key) const {
    const Entry& entry = entries_[slot_of(key)];
    return entry.key.node == empty_node ? std::nullopt : std::optional(entry.result);
  }

  /// Returns the result, which lives as long as the cache.
  Node store(Key key, Node result) {
    if (4 * size_ >= 3 * entries_.size()) grow();
    entries_[slot_of(key)] = {key, result};
    ++size_;
    Bdd::retain(key.node);
    Bdd::retain(result);
    return result;
  }

 private:
  struct Entry {
    Key key;
    Node result = empty_node;
  };

  std::size_t slot_of(Key key) const {
    const std::uint64_t hash =
        (static_cast<std::uint32_t>(key.node) | std::uint64_t{key.operation} << 32U) *
            0x9e3779b97f4a7c15U +
        key.level * 0xc2b2ae3d27d4eb4fU;
    const std::size_t mask = entries_.size() - 1;
    std::size_t slot = (hash >> 32U) & mask;
    while (entries_[slot].key.node != empty_node && !(entries_[slot].key == key))
      slot = (slot + 1) & mask;
    return slot;
  }

  void grow();

  Buddy* buddy_;
  LargeVector<Entry> entries_;
  std::size_t size_ = 0;
};

}  // namespace sogtest
