#include "plan/radix_heap.h"

#include <set>

#include <gtest/gtest.h>

#include "support/random.h"

namespace sogtest {
namespace {

TEST(RadixHeap, GivesTheLeastKeyFirstAlsoAfterBeingCleared) {
  Random random(1);
  RadixHeap<std::uint32_t> heap;
  for (int round = 0; round < 200; ++round) {
    std::multiset<std::uint32_t> sorted;
    std::uint32_t last = 0;
    for (int step = 0; step < 200; ++step) {
      ASSERT_EQ(heap.empty(), sorted.empty());
      if (sorted.empty() || !random.one_in(3)) {
        const auto key = last + static_cast<std::uint32_t>(random.below(1U << random.below(24)));
        heap.push({key, ~key});
        sorted.insert(key);
        continue;
      }
      last = sorted.extract(sorted.begin()).value();
      const auto [key, value] = heap.pop();
      ASSERT_EQ(key, last);
      ASSERT_EQ(value, ~last);
    }
    heap.clear();
  }
}

}  // namespace
}  // namespace sogtest
