#pragma once

#include "model/net.h"

namespace sogtest {

/// A rough measure of how many steps separate a marking from a reference marking. A token weighs
/// as much as all the firings that bring it to its place, so undoing a step usually lowers the sum.
class Distance {
 public:
  Distance(const Net& net, Marking reference);

  /// One place's part of the distance.
  double operator()(PlaceId place, Tokens tokens) const {
    return weight_[place] * static_cast<double>(std::abs(tokens - reference_[place]));
  }

 private:
  Marking reference_;
  PerPlace<double> weight_;
};

}  // namespace sogtest
