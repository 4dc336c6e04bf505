#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "suite/bindings.h"
#include "support/random.h"

namespace sogtest {

/// What one label has yet to send: each value of one parameter, or each pair of values of several.
class Deck {
 public:
  /// For each parameter, the position of a value in its domain.
  using Row = std::vector<std::size_t>;

  /// The bindings must outlive this. Throws InputError if the pairs are too many.
  Deck(std::vector<std::string> names, const Bindings& bindings);

  /// Counts values, which must be declared, as sent.
  void strike_out(const Variables& values);
  /// What has not been struck out, in words.
  std::vector<std::string> unsent() const;

  /// Rows that hold all of that, and as few as it can find.
  std::vector<Row> rows(Random& random) const;

  /// Gives the parameters values other than their `last` ones: those of a row, which it removes,
  /// or else any. If it `must_use_a_row`, it takes the one that repeats least.
  Variables deal(std::vector<Row>& rows, bool must_use_a_row, const Variables& last,
                 Random& random) const;

 private:
  /// Two columns, the lower first, and their values. A lone parameter is paired with itself.
  using Pair = std::array<std::size_t, 4>;

  Row row_of(const Variables& values) const;
  std::vector<Row> greedy_rows(Random& random) const;

  std::vector<std::string> names_;
  std::vector<const std::vector<std::string>*> domains_;
  std::set<Pair> unsent_;
};

/// The parameters with a domain that the exchange sends, in order of name.
std::vector<std::string> parameters_of(const Exchange& exchange, const Bindings& bindings);

/// One deck for each of those, or one for them all if the bindings ask for pairs.
std::vector<Deck> decks_for(const Exchange& exchange, const Bindings& bindings);

}  // namespace sogtest
