#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace sogtest {

/// Seeded choices. The standard fixes its engines but not its distributions or `shuffle`, so these
/// are spelled out to give the same suite with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return ((engine_() >> 32U) * bound) >> 32U; }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  template <class Range>
  auto pick(const Range& range) {
    return range[below(range.size())];
  }

  /// The one with the lowest key, of some random picks.
  template <class Range, class Key>
  auto pick_least_of(int picks, const Range& range, Key key) {
    auto best = pick(range);
    while (--picks > 0) {
      if (const auto other = pick(range); key(other) < key(best)) best = other;
    }
    return best;
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sogtest
