#include "symbolic/encoding.h"

namespace sogtest {

Encoding::Encoding(const Net& net, Order order, const Widths& widths)
    : net_(&net), order_(std::move(order)), level_of_(net.place_count()) {
  int variables = 0;
  for (const PlaceId place : order_) {
    level_of_[place] = static_cast<Level>(fields_.size());
    fields_.push_back({variables, widths[place]});
    variables += widths[place];
  }
}

std::optional<std::vector<Encoding::LevelEffect>> Encoding::effects(TransitionId transition) const {
  std::vector<LevelEffect> effects;
  for (const Effect& effect : net_->effects(transition)) {
    if (const auto level = level_of_[effect.place]) {
      effects.push_back({*level, effect});
    } else if (!effect.allows(net_->initial()[effect.place])) {
      return std::nullopt;
    }
  }
  std::ranges::sort(effects, {}, &LevelEffect::level);
  return effects;
}

Bdd Encoding::encode(Buddy& buddy, const Marking& marking) const {
  Bdd set(full_node);
  for (Level level = level_count(); level-- > 0;) {
    const Tokens tokens = marking[place(level)];
    set = buddy.interval(field(level), tokens, tokens, set.node());
  }
  return set;
}

}  // namespace sogtest
