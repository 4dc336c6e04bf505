#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace sogtest {

/// Asks the kernel to back a block that has not been touched yet with huge pages.
void prefer_huge_pages(void* block, std::size_t bytes);

template <class T>
struct HugePageAllocator {
  using value_type = T;

  T* allocate(std::size_t count) {
    T* block = std::allocator<T>().allocate(count);
    prefer_huge_pages(block, count * sizeof(T));
    return block;
  }
  void deallocate(T* block, std::size_t count) { std::allocator<T>().deallocate(block, count); }
  bool operator==(const HugePageAllocator&) const = default;
};

/// For large tables that are read at random, where page faults and TLB misses take most of the
/// time.
template <class T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace sogtest
