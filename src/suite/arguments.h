#pragma once

#include <map>
#include <vector>

#include "suite/specification.h"
#include "support/random.h"

namespace sogtest {

/// The values of a test's parameters, by position in its path.
using TestArguments = std::map<std::size_t, Variables>;

/// Hands out values for each label's parameters, in rounds. One round uses every value of every
/// parameter or, if the bindings ask, every pair of values of two parameters.
class ArgumentDealer {
 public:
  ArgumentDealer(const Wire& wire, std::uint64_t seed);

  /// Empty if the label sends no parameter.
  Variables deal(LabelId label);
  TestArguments deal(const Path& path);
  /// Whether the label has been dealt, but not yet a whole round.
  bool is_in_first_round(LabelId label) const;

 private:
  struct Deck {
    std::vector<Variables> rows;
    std::size_t dealt = 0;
  };

  const Wire* wire_;
  Random random_;
  std::map<LabelId, Deck> decks_;
};

/// The parameters with a domain that the exchange sends, in order of name.
std::vector<std::string> parameters_of(const Exchange& exchange, const Bindings& bindings);

}  // namespace sogtest
