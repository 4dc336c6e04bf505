#include "suite/arguments.h"

namespace sogtest {

ArgumentDealer::ArgumentDealer(const Wire& wire, std::uint64_t seed)
    : wire_(&wire), random_(seed) {}

Variables ArgumentDealer::deal(LabelId label, const Variables& last) {
  constexpr std::size_t patience = 4;
  Variables values;
  if (wire_->bindings().domains.empty()) return values;
  if (!rounds_.contains(label)) {
    for (Deck& deck : decks_for((*wire_)[label], wire_->bindings())) {
      Round& round = rounds_[label].emplace_back(Round{std::move(deck)});
      round.whole = round.deck.rows(random_);
    }
  }
  for (Round& round : rounds_[label]) {
    if (round.rest.empty()) round.rest = round.whole;
    const std::size_t before = round.rest.size();
    values.merge(round.deck.deal(round.rest, round.idle_deals >= patience, last, random_));
    round.idle_deals = round.rest.size() < before ? 0 : round.idle_deals + 1;
  }
  return values;
}

}  // namespace sogtest
