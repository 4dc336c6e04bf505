#include "oracle/targets.h"

#include <fmt/core.h>

#include "oracle/automata.h"
#include "oracle/brute_force.h"
#include "support/random.h"

namespace sogtest::oracle {
namespace {

template <class Visit>
void for_each_path(const NetDrawing& net, const Counts& marking, Path& path, std::size_t depth,
                   Visit visit) {
  visit(path);
  if (path.size() == depth) return;
  for (const TransitionId t : net.transitions.ids()) {
    const auto next = fired(net, marking, t);
    if (!next) continue;
    path.push_back(t);
    for_each_path(net, *next, path, depth, visit);
    path.pop_back();
  }
}

}  // namespace

std::shared_ptr<const Automaton> random_automaton(std::uint64_t seed) {
  Random random(seed);
  std::string text = "des (0, 9, 5)\n";
  for (int edge = 0; edge < 9; ++edge) {
    const std::size_t source = edge == 0 ? 0 : random.below(5);
    const std::size_t input = random.below(3);
    text += fmt::format("({}, ?{}, {})\n", source, input, random.below(5));
  }
  return std::dynamic_pointer_cast<const Automaton>(model_of("m.aut", text));
}

Targets met_by(const Automaton& automaton, const Path& path, Criterion criterion) {
  Targets met;
  if (criterion == Criterion::states) met.insert("0");
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Edge& edge = automaton.edge(path[i]);
    if (criterion == Criterion::transitions) met.insert(edge.id);
    if (criterion == Criterion::states) met.insert(automaton.state(edge.target).id);
    if (criterion == Criterion::inputs)
      met.insert(automaton.state(edge.source).id + " " + automaton.labels()[edge.label]);
    if (criterion == Criterion::pairs && i > 0)
      met.insert(automaton.id(path[i - 1]) + ", " + edge.id);
  }
  return met;
}

Targets pairs_along(const PetriNet& model, const Path& path) {
  Targets met;
  for (const PlaceId place : model.net().places()) {
    std::set<TransitionId> feeders;
    for (const TransitionId t : path) {
      const auto use = std::ranges::find(model.net().uses(place), t, &Use::transition);
      if (use == model.net().uses(place).end()) continue;
      for (const TransitionId feeder : feeders) {
        if (use->min > 0 && feeder != t)
          met.insert(fmt::format("{} -{}-> {}", model.id(feeder), model.id(place), model.id(t)));
      }
      if (use->may_raise() && use->min == 0) feeders.clear();
      if (use->may_raise()) feeders.insert(t);
    }
  }
  return met;
}

Targets places_along(const NetDrawing& net, const Path& path) {
  Targets met;
  for (const Counts& marking : markings_along(net, path).value_or(std::vector<Counts>())) {
    for (const PlaceId p : net.places.ids()) {
      if (marking[index_of(p)] > 0) met.insert(net.places[p].id);
    }
  }
  return met;
}

Targets met_within(const NetDrawing& net, std::size_t depth,
                   const std::function<Targets(const Path&)>& met) {
  Targets possible;
  Path path;
  for_each_path(net, initial_counts(net), path, depth,
                [&](const Path& p) { possible.merge(met(p)); });
  return possible;
}

}  // namespace sogtest::oracle
