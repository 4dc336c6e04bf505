#pragma once

#include <vector>

#include "symbolic/encoding.h"
#include "symbolic/hypergraph.h"

namespace sogtest {

/// Groups of places that belong together, as a model file may state them.
using Units = std::vector<std::vector<PlaceId>>;

/// Variable orders for a net, the most promising first. The first is quick to compute, and is all
/// that most nets need; the others are computed when one of them is asked for.
class OrderPortfolio {
 public:
  OrderPortfolio(const Net& net, const Units& units, Budget& budget);

  /// The places that every order holds.
  const std::vector<PlaceId>& places() const { return places_; }
  /// Null past the last order.
  const Order* at(std::size_t rank);

 private:
  void add(Arrangement arrangement);
  void add_alternatives();

  const Net* net_;
  const Units* units_;
  Budget* budget_;
  std::vector<PlaceId> places_;
  Hypergraph graph_;
  std::vector<Order> orders_;
  bool has_alternatives_ = false;
};

}  // namespace sogtest
