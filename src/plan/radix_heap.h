#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace sogtest {

/// A priority queue for Dijkstra's algorithm (Ahuja, Mehlhorn, Orlin and Tarjan, 1990). No key may
/// be less than the last one taken, and each is filed by the highest bit in which it differs.
template <class T>
class RadixHeap {
 public:
  struct Entry {
    std::uint32_t key;
    T value;
  };

  bool empty() const { return filled_ == 0; }

  void push(Entry entry) {
    const auto bucket = std::bit_width(entry.key ^ last_);
    buckets_[bucket].push_back(entry);
    filled_ |= std::uint64_t{1} << bucket;
  }

  Entry pop() {
    if (buckets_[0].empty()) {
      std::vector<Entry>& lowest = buckets_[std::countr_zero(filled_)];
      filled_ &= filled_ - 1;
      last_ = std::ranges::min(lowest, {}, &Entry::key).key;
      for (const Entry entry : lowest) push(entry);
      lowest.clear();
    }
    const Entry entry = buckets_[0].back();
    buckets_[0].pop_back();
    if (buckets_[0].empty()) filled_ &= filled_ - 1;
    return entry;
  }

  void clear() {
    for (; filled_ != 0; filled_ &= filled_ - 1) buckets_[std::countr_zero(filled_)].clear();
    last_ = 0;
  }

 private:
  std::array<std::vector<Entry>, 33> buckets_;
  std::uint64_t filled_ = 0;  ///< A bit for each bucket that holds something.
  std::uint32_t last_ = 0;
};

}  // namespace sogtest
