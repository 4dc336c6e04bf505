#pragma once

#include <algorithm>

namespace sogtest {

/// Sorts the list, and keeps one of each run of equal items.
template <class List>
void sort_and_merge(List& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace sogtest
