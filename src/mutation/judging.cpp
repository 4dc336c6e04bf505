#include "mutation/judging.h"

#include <numeric>

#include "support/random.h"

namespace sogtest::mutation {
namespace {

void drop_all_but(const std::vector<bool>& is_kept, Population& population) {
  std::deque<Mutant> kept;
  std::vector<std::size_t> moved(is_kept.size());
  for (std::size_t at = 0; at < is_kept.size(); ++at) {
    moved[at] = kept.size();
    if (is_kept[at]) kept.push_back(std::move(population.mutants[at]));
  }
  population.mutants = std::move(kept);
  for (Brood& brood : population.broods) {
    const auto is_dropped = [&](std::size_t member) { return !is_kept[member]; };
    if (std::erase_if(brood.members, is_dropped) > 0) brood.is_sampled = true;
    for (std::size_t& member : brood.members) member = moved[member];
  }
}

}  // namespace

Fate fate_when(Catch found) {
  constexpr std::array fates{Fate::survived, Fate::strayed, Fate::maybe_killed, Fate::killed};
  return fates.at(index_of(found));
}

Judge::Judge(Subject& subject, const Suite& suite, Effort effort, Budget& budget)
    : subject_(&subject),
      suite_(&suite),
      effort_(effort),
      budget_(&budget),
      trial_(subject, suite.specification, suite.tests, budget) {}

void Judge::judge(Mutant& mutant) {
  Catch found = trial_.run(mutant.patch).found;
  if (found >= Catch::maybe) {
    mutant.fate = fate_when(found);
    return;
  }
  if (!distinguisher_)
    distinguisher_.emplace(*subject_, *suite_, std::vector<TransitionId>(), effort_, *budget_);
  Distinguisher::Finding finding = distinguisher_->distinguish(mutant.patch);
  if (finding.difference) {
    // If no test is sure to catch it, then one that may is the best to be had.
    if (finding.difference->gaps == Gaps::ignored)
      found = trial_.run(mutant.patch, Gaps::ignored).found;
    mutant.difference = std::make_unique<Difference>(std::move(*finding.difference));
    mutant.fate = fate_when(found);
  } else if (finding.is_decided) {
    // It has the language, but not a dead end that a test walks into; replay will try others.
    const bool lacks_path = found == Catch::off_path && is_finite_automaton(suite_->specification);
    mutant.fate = lacks_path ? Fate::maybe_killed : Fate::equivalent;
  }
}

void Judge::judge(Population& population, Work work, std::uint64_t seed) {
  std::vector<std::size_t> order(population.mutants.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);

  std::vector<bool> is_judged(order.size());
  const Allowance allowance(*budget_, work);
  for (const std::size_t at : order) {
    if (allowance.is_spent()) return drop_all_but(is_judged, population);
    within_limits([&] { judge(population.mutants[at]); });
    is_judged[at] = true;
  }
}

}  // namespace sogtest::mutation
