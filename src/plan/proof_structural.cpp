#include <fmt/core.h>

#include "plan/proofs.h"
#include "plan/relaxation.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::string explain(const PetriNet& model, const Fact& fact) {
  const std::string& place = model.id(fact.place);
  if (fact.is_maximum) {
    return fmt::format("needs at most {} in {}, which never holds so few",
                       count_of(static_cast<std::size_t>(fact.bound), "token"), place);
  }
  if (fact.bound == 1) return fmt::format("needs {}, which is never marked", place);
  return fmt::format("needs {} tokens in {}, which never holds so many", fact.bound, place);
}

}  // namespace

void prove_by_structure(const Problem& problem, Ledger& ledger, Budget& budget) {
  const Net& whole = ledger.live_net();
  for (const TransitionId t : whole.transitions()) {
    const auto effects = whole.effects(t);
    const auto odd = std::ranges::find_if(effects, [](const Effect& e) { return e.min > e.max; });
    if (odd == effects.end()) continue;
    ledger.add_proof(t, {"structural", fmt::format("asks of {} what no number of tokens can meet",
                                                   problem.model.id(odd->place))});
  }

  const Net& net = ledger.live_net();
  Relaxation relaxation(net, budget);
  relaxation.explore_all(net.initial());
  const Facts& facts = relaxation.facts();
  for (const TransitionId t : net.transitions()) {
    const auto needs = facts.needs(t);
    const auto unmet =
        std::ranges::find_if(needs, [&](FactId f) { return !relaxation.is_reached(f); });
    if (unmet != needs.end())
      ledger.add_proof(t, {"structural", explain(problem.model, facts[*unmet])});
  }
}

}  // namespace sogtest
