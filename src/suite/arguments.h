#pragma once

#include <map>
#include <vector>

#include "suite/deck.h"
#include "suite/specification.h"

namespace sogtest {

/// The values of a test's parameters, by position in its path.
using TestArguments = std::map<std::size_t, Variables>;

/// Hands out values for steps that come one by one, in rounds through each label's decks. A
/// parameter gets a value other than its last one, so that a lost write shows.
class ArgumentDealer {
 public:
  ArgumentDealer(const Wire& wire, std::uint64_t seed);

  /// Empty if the label sends no parameter. It repeats one of the `last` values only if the round
  /// has long been waiting for that.
  Variables deal(LabelId label, const Variables& last);

 private:
  struct Round {
    Deck deck;
    std::vector<Deck::Row> whole;
    std::vector<Deck::Row> rest;
    std::size_t idle_deals = 0;  ///< Since one last took a row.
  };

  const Wire* wire_;
  Random random_;
  std::map<LabelId, std::vector<Round>> rounds_;
};

}  // namespace sogtest
