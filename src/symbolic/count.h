#pragma once

#include <string>

#include "symbolic/buddy.h"

namespace sogtest {

/// The exact number of markings in a set, in decimal.
std::string count_markings(Buddy& buddy, const Bdd& set);

/// Counts roughly and quickly, as binary logarithms. No node may be made while this lives.
class LogCounter {
 public:
  explicit LogCounter(const Buddy& buddy) : buddy_(&buddy) {}

  /// The markings in all the branches together, over the variables from `first` on.
  double count(std::span<const Branch> branches, int first);

 private:
  double count(Node node, int first);

  const Buddy* buddy_;
  std::vector<float> known_;
};

}  // namespace sogtest
