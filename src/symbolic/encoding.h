#pragma once

#include <optional>
#include <vector>

#include "model/net.h"
#include "symbolic/buddy.h"

namespace sogtest {

/// The places that can change, from the root of the diagram down.
using Order = std::vector<PlaceId>;
/// The number of bits for each place.
using Widths = PerPlace<int>;

/// How markings are written in BDD variables. Each place in the order is one level, with a field
/// of bits; every other place keeps its initial tokens for ever.
class Encoding {
 public:
  using Level = std::uint32_t;

  struct LevelEffect {
    Level level;
    Effect effect;
  };

  /// The net must outlive this.
  Encoding(const Net& net, Order order, const Widths& widths);

  const Net& net() const { return *net_; }
  Level level_count() const { return static_cast<Level>(order_.size()); }
  PlaceId place(Level level) const { return order_[level]; }
  /// The place must be one that can change.
  Level level(PlaceId place) const { return level_of_[place].value(); }
  Field field(Level level) const { return fields_[level]; }

  /// The transition's effects from the root down, or nothing if a constant place blocks it.
  std::optional<std::vector<LevelEffect>> effects(TransitionId transition) const;

  /// The set of one marking, which must fit the widths.
  Bdd encode(Buddy& buddy, const Marking& marking) const;

 private:
  const Net* net_;
  Order order_;
  std::vector<Field> fields_;
  PerPlace<std::optional<Level>> level_of_;
};

}  // namespace sogtest
