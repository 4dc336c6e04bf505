#include "mutation/scoring.h"

#include <numeric>

namespace sogtest::mutation {

std::size_t Score::mutants() const {
  return std::reduce(counts_.begin(), counts_.end());
}

std::optional<double> Score::percent() const {
  const std::size_t counted = mutants() - (*this)[Fate::equivalent] - (*this)[Fate::maybe_killed];
  if (counted == 0) return std::nullopt;
  const std::size_t hundredths = 10'000 * (*this)[Fate::killed] / counted;
  return static_cast<double>(hundredths) / 100;
}

Score score_of(const Population& population) {
  Score score;
  for (const Mutant& mutant : population.mutants) score.add(mutant.fate);
  return score;
}

Score score_of(const Population& population, const Brood& brood) {
  Score score;
  for (const std::size_t member : brood.members) score.add(population.mutants[member].fate);
  return score;
}

}  // namespace sogtest::mutation
