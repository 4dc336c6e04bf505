// A mutant differs from its model in a few places. The model, with a shadow of each of those that
// holds the mutant's tokens, is both nets firing in step. A refusal is then a marking of one net,
// which a probe tests for, and the planner's means against dead transitions apply.

#include "mutation/net_refusal.h"

#include <map>

#include "plan/proofs.h"
#include "plan/witnesses.h"

namespace sogtest::mutation {
namespace {

using Shadows = std::map<PlaceId, PlaceId>;

/// Adds a shadow to the drawing for each place that the patch treats differently.
Shadows add_shadows(const PetriNet& model, const Patch& patch, NetDrawing& both) {
  Shadows shadows;
  const auto shadow_of = [&](PlaceId place) {
    const auto [entry, is_new] = shadows.try_emplace(place);
    const bool is_drawn = index_of(place) < model.net().place_count();
    if (is_new) entry->second = both.places.add(is_drawn ? both.places[place] : Place{});
    return entry->second;
  };
  for (const Change& change : patch.tokens)
    both.places[shadow_of(PlaceId{change.slot})].tokens = change.value;
  for (const AddedTransition& added : patch.transitions) {
    std::vector<Effect> changed;
    std::ranges::set_symmetric_difference(added.effects, model.net().effects(added.replaces),
                                          std::back_inserter(changed));
    for (const Effect& effect : changed) shadow_of(effect.place);
  }
  return shadows;
}

NetDrawing in_step(const PetriNet& model, const Patch& patch) {
  NetDrawing both{model.drawing().places, model.drawing().transitions};
  const Shadows shadows = add_shadows(model, patch, both);
  for (const TransitionId t : model.transitions()) {
    const auto added = std::ranges::find(patch.transitions, t, &AddedTransition::replaces);
    const bool is_changed = added != patch.transitions.end();
    for (const Arc& arc : is_changed ? added->arcs.value : model.drawing().transitions[t].arcs) {
      if (const auto shadow = shadows.find(arc.place); shadow != shadows.end())
        both.transitions[t].arcs.push_back({arc.kind, shadow->second, arc.weight});
    }
  }
  return both;
}

/// For each way in which the mutant can refuse a transition that the model enables.
struct Probes {
  std::vector<std::vector<Effect>> guards;
  std::vector<TransitionId> refused;

  void add(const Net& model, TransitionId transition, std::optional<Effect> on_shadow) {
    refused.push_back(transition);
    std::vector<Effect>& probe = guards.emplace_back();
    for (const Effect& e : model.effects(transition)) {
      if (e.is_guard()) probe.push_back({.place = e.place, .min = e.min, .max = e.max});
    }
    if (on_shadow) probe.push_back(*on_shadow);
  }
};

Probes probes_of(const Net& model, const Net& both, const Patch& patch) {
  Probes probes;
  for (const TransitionId t : patch.removed) {
    if (std::ranges::count(patch.transitions, t, &AddedTransition::replaces) == 0)
      probes.add(model, t, std::nullopt);
  }
  for (const PlaceId shadow : IdRange<PlaceId>(model.place_count(), both.place_count())) {
    for (const Use& use : both.uses(shadow)) {
      if (use.min > 0) probes.add(model, use.transition, {{.place = shadow, .max = use.min - 1}});
      if (use.has_maximum())
        probes.add(model, use.transition,
                   {{.place = shadow, .min = std::max<Tokens>(use.max + 1, 0)}});
    }
  }
  return probes;
}

}  // namespace

Clue seek_refusal(const PetriNet& model, const Patch& patch, Work work, Budget& budget) {
  budget.spend_on(50 * model.net().size());
  const PetriNet both(in_step(model, patch));
  const Probes probes = probes_of(model.net(), both.net(), patch);
  Problem problem{both, both.net().extended(probes.guards)};
  for (const TransitionId probe :
       IdRange<TransitionId>(both.transition_count(), problem.net.transition_count()))
    problem.targets.push_back(probe);

  Ledger ledger(problem);
  Random random(1);
  const auto has_fired = [&](TransitionId probe) { return ledger.has_fired(probe); };
  const auto is_open = [&] {
    return !ledger.open().empty() && std::ranges::none_of(problem.targets, has_fired);
  };
  if (is_open()) prove_by_structure(problem, ledger, budget);
  if (is_open()) prove_by_state_equation(problem, ledger, work, budget);
  if (is_open()) witness_by_search(ledger, work, budget, random);
  if (is_open()) witness_by_counts(ledger, work, budget, random);

  const auto fired = std::ranges::find_if(problem.targets, has_fired);
  if (fired == problem.targets.end()) return {.conforms = ledger.open().empty()};
  Clue clue;
  std::ranges::remove_copy_if(ledger.witness(*fired), std::back_inserter(clue.refused),
                              [&](TransitionId t) { return problem.is_probe(t); });
  clue.refused.push_back(probes.refused[fired - problem.targets.begin()]);
  return clue;
}

}  // namespace sogtest::mutation
