#include "mutation/scoring.h"

#include <numeric>

#include "mutation/distinguisher.h"
#include "mutation/limits.h"
#include "mutation/trial.h"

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

void judge(Population& population, Subject& subject, const Suite& suite, Work work_per_mutant,
           Budget& budget) {
  budget.set_stage("running the tests on each mutant");
  Trial trial(subject, suite.specification, suite.tests, budget);
  std::vector<std::pair<Mutant*, Catch>> uncaught;
  for (Mutant& mutant : population.mutants) {
    within_limits([&] {
      const Catch found = trial.run(mutant.patch).found;
      if (found == Catch::always) mutant.fate = Fate::killed;
      if (found == Catch::maybe) mutant.fate = Fate::maybe_killed;
      if (found < Catch::maybe) uncaught.emplace_back(&mutant, found);
    });
  }
  if (uncaught.empty()) return;

  budget.set_stage("telling survivors from equivalent mutants");
  const bool has_words = is_finite_automaton(suite.specification);
  Distinguisher distinguisher(subject, suite, {}, work_per_mutant, budget);
  for (const auto& entry : uncaught) {
    within_limits([&] {
      Mutant& mutant = *entry.first;
      Distinguisher::Finding finding = distinguisher.distinguish(mutant.patch);
      if (finding.difference) {
        mutant.fate = entry.second == Catch::never ? Fate::survived : Fate::strayed;
        mutant.difference = std::make_unique<Difference>(std::move(*finding.difference));
      } else if (finding.is_decided) {
        // It has the language, but not a dead end that a test walks into; replay will try others.
        const bool lacks_path = has_words && entry.second == Catch::off_path;
        mutant.fate = lacks_path ? Fate::maybe_killed : Fate::equivalent;
      }
    });
  }
}

}  // namespace sogtest::mutation
