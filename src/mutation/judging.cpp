#include "mutation/judging.h"

#include <numeric>

#include "support/random.h"

namespace sogtest::mutation {
namespace {

/// How many more mutants can be expected to take well under the work that is left.
std::size_t safe_batch(std::size_t done, Work spent, Work left) {
  const Work for_each = spent / static_cast<Work>(done + 1) + 1;
  return 1 + std::min(static_cast<std::size_t>(left / for_each / 4), 16 * done);
}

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
    distinguisher_.emplace(*subject_, *suite_, Distinguisher::Rules(), effort_, *budget_);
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
  const Work start = budget_->spent();
  for (std::size_t done = 0, sorted = 0; done < order.size(); ++done) {
    const Work spent = budget_->spent() - start;
    if (spent >= work) return drop_all_but(is_judged, population);
    if (done == sorted) {
      // Memory is read far faster in order, and the order of what will all be judged is no matter.
      sorted = std::min(done + safe_batch(done, spent, work - spent), order.size());
      std::ranges::sort(std::span(order).subspan(done, sorted - done));
    }
    within_limits([&] { judge(population.mutants[order[done]]); });
    is_judged[order[done]] = true;
  }
}

}  // namespace sogtest::mutation
