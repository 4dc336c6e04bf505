#pragma once

#include "mutation/mutants.h"

namespace sogtest::mutation {

/// How many mutants met each fate.
class Score {
 public:
  void add(Fate fate) { ++counts_.at(index_of(fate)); }
  std::size_t operator[](Fate fate) const { return counts_.at(index_of(fate)); }
  std::size_t mutants() const;

  /// The killed share of the mutants that are not equivalent or maybe killed, rounded down to a
  /// hundredth of a percent. Nothing if there are none.
  std::optional<double> percent() const;

 private:
  std::array<std::size_t, fate_names.size()> counts_{};
};

Score score_of(const Population& population);
Score score_of(const Population& population, const Brood& brood);

}  // namespace sogtest::mutation
