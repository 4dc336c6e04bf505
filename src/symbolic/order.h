#pragma once

#include <vector>

#include "support/budget.h"
#include "symbolic/encoding.h"

namespace sogtest {

/// Groups of places that belong together, as a model file may state them.
using Units = std::vector<std::vector<PlaceId>>;

/// An order that takes about linear time to find, and is all that most nets need.
Order quick_order(const Net& net, Budget& budget);

/// Orders that differ in kind, each also upside down, improved by about this much local search.
std::vector<Order> varied_orders(const Net& net, const Units& units, Work work, Budget& budget);

}  // namespace sogtest
