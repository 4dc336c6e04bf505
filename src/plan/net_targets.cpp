#include "plan/net_targets.h"

#include <fmt/core.h>

namespace sogtest {
namespace {

/// A place that is marked once a transition has fired, until the place that it watches is refilled.
struct Observer {
  TransitionId transition;
  PlaceId place;
};

Observer add_observer(NetDrawing& drawing, std::string name, TransitionId watched,
                      const std::vector<TransitionId>& refillers) {
  const PlaceId place = drawing.places.add({std::move(name)});
  for (const TransitionId refiller : refillers) {
    if (refiller != watched) drawing.transitions[refiller].arcs.push_back({ArcKind::reset, place});
  }
  std::vector<Arc>& arcs = drawing.transitions[watched].arcs;
  arcs.insert(arcs.end(), {{ArcKind::reset, place}, {ArcKind::give, place}});
  return {watched, place};
}

struct Roles {
  std::vector<TransitionId> feeders;
  std::vector<TransitionId> users;
  std::vector<TransitionId> refillers;  ///< Feeders that are not users.
};

Roles roles_at(const Net& net, PlaceId place) {
  Roles roles;
  for (const Use& use : net.uses(place)) {
    if (use.may_raise()) roles.feeders.push_back(use.transition);
    if (use.min > 0) roles.users.push_back(use.transition);
    if (use.may_raise() && use.min == 0) roles.refillers.push_back(use.transition);
  }
  return roles;
}

}  // namespace

NetTargets place_targets(const PetriNet& model) {
  NetTargets targets;
  for (const PlaceId place : model.net().places()) {
    targets.names.push_back(model.id(place));
    targets.guards.push_back({{.place = place, .min = 1}});
  }
  return targets;
}

NetTargets pair_targets(const PetriNet& model, const Budget& budget) {
  constexpr std::size_t bytes_for_a_pair = 2000;
  NetTargets targets;
  NetDrawing drawing = model.drawing();
  std::size_t size = 0;
  for (const PlaceId place : model.net().places()) {
    const Roles roles = roles_at(model.net(), place);
    if (roles.feeders.empty() || roles.users.empty()) continue;
    size += roles.feeders.size() * (roles.feeders.size() + roles.users.size());
    if (size > budget.memory_limit() / bytes_for_a_pair) budget.exceed_memory();

    const auto name = [&](TransitionId t, const char* verb) {
      return fmt::format("({} {} {})", model.id(t), verb, model.id(place));
    };
    std::vector<Observer> used;
    used.reserve(roles.users.size());
    for (const TransitionId user : roles.users)
      used.push_back(add_observer(drawing, name(user, "used"), user, roles.refillers));
    for (const TransitionId feeder : roles.feeders) {
      const Observer fed = add_observer(drawing, name(feeder, "fed"), feeder, roles.refillers);
      const bool refills = std::ranges::binary_search(roles.refillers, feeder);
      for (const Observer& use : used) {
        if (use.transition == feeder) continue;
        const std::string pair =
            fmt::format("{} -{}-> {}", model.id(feeder), model.id(place), model.id(use.transition));
        // A use counts only after the feed. A refill clears all uses; another feed needs its own
        // record.
        const PlaceId after =
            refills ? use.place
                    : add_observer(drawing, "(" + pair + ")", use.transition, {feeder}).place;
        targets.names.push_back(pair);
        targets.guards.push_back({{.place = std::min(after, fed.place), .min = 1},
                                  {.place = std::max(after, fed.place), .min = 1}});
      }
    }
  }
  targets.observed.emplace(std::move(drawing));
  return targets;
}

}  // namespace sogtest
