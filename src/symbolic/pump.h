#pragma once

#include <optional>

#include "model/net.h"
#include "support/budget.h"

namespace sogtest {

/// A proof that a net is unbounded: after `prefix`, `cycle` can fire for ever, and each round adds
/// tokens to `place`.
struct Pump {
  PlaceId place;
  Path prefix;
  Path cycle;
};

std::optional<Pump> find_pump(const Net& net, Work work, Budget& budget);

}  // namespace sogtest
