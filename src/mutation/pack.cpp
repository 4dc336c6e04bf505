#include "mutation/pack.h"

namespace sogtest::mutation {

Pack::Pack(const std::vector<Quarry>& quarries, Behaviour& behaviour, Product& product)
    : quarries_(&quarries),
      behaviour_(&behaviour),
      product_(&product),
      is_alive_(quarries.size(), true) {
  for (std::size_t quarry = 0; quarry < quarries.size(); ++quarry) {
    for (const Spot spot : behaviour.changed_spots(*quarries[quarry].patch))
      changing_[spot].push_back(quarry);
  }
}

Pack::Standing Pack::start() {
  const Variant model(*behaviour_);
  const Pair first = product_->start(model);
  Standing standing{first.model, {first.mutant}};
  close(model, standing.model);
  for (std::size_t quarry = 0; quarry < quarries_->size(); ++quarry) {
    Stray stray{quarry, {product_->start(variant(quarry)).mutant}};
    close(variant(quarry), stray.positions);
    standing.astray.push_back(std::move(stray));
  }
  sift(standing);
  return standing;
}

/// Adds the quarries that change what the model does with the input, or with none, where it is.
void Pack::admit(Standing& standing, Message input) {
  std::vector<Stray>& astray = standing.astray;
  for (const Position position : standing.model) {
    for (const StateId state : product_->states(position)) {
      const auto entry = changing_.find(behaviour_->spot(state, input));
      if (entry == changing_.end()) continue;
      std::erase_if(entry->second, [&](std::size_t quarry) { return !is_alive_[quarry]; });
      const auto known = static_cast<std::ptrdiff_t>(astray.size());
      for (const std::size_t quarry : entry->second) {
        if (!std::ranges::binary_search(std::span(astray).first(known), quarry, {},
                                        &Stray::quarry) &&
            !std::ranges::binary_search(standing.exposed, quarry))
          astray.push_back({quarry, standing.model});
      }
      std::ranges::inplace_merge(astray, astray.begin() + known, {}, &Stray::quarry);
    }
  }
}

void Pack::close(const Variant& system, Few<Position>& positions) {
  sort_and_merge(positions);
  for (std::size_t at = 0; at < positions.size(); ++at) {
    for (const Position next : product_->after(system, positions[at], internal_step)) {
      if (std::ranges::find(positions, next) == positions.end()) positions.push_back(next);
    }
    system.check_closure(positions.size());
  }
  sort_and_merge(positions);
}

Few<Position> Pack::after(const Variant& system, const Few<Position>& positions, Event event) {
  Few<Position> next;
  for (const Position position : positions) {
    for (const Position target : product_->after(system, position, event)) next.push_back(target);
  }
  close(system, next);
  return next;
}

/// Drops those that are exposed or retired, and those that are back where the model is.
void Pack::sift(Standing& standing) {
  std::erase_if(standing.astray, [&](const Stray& stray) {
    if (!is_alive_[stray.quarry]) return true;
    const bool is_exposed = std::ranges::any_of(stray.positions, [&](Position position) {
      return product_->fault(variant(stray.quarry), {position, standing.belief}).has_value();
    });
    if (is_exposed) standing.exposed.push_back(stray.quarry);
    return is_exposed || stray.positions == standing.model;
  });
  sort_and_merge(standing.exposed);
}

bool Pack::advance(Standing& standing, Event event) {
  const std::optional<Belief> next = product_->after(standing.belief, event);
  if (!next) return false;
  std::erase_if(standing.exposed, [&](std::size_t quarry) { return !is_alive_[quarry]; });
  admit(standing, event.kind == Event::Kind::input ? event.message : nothing);
  for (Stray& stray : standing.astray)
    stray.positions = after(variant(stray.quarry), stray.positions, event);
  standing.model = after(Variant(*behaviour_), standing.model, event);
  standing.belief = *next;
  admit(standing, nothing);
  for (Stray& stray : standing.astray) close(variant(stray.quarry), stray.positions);
  sift(standing);
  return true;
}

void Pack::retire(Standing& standing) {
  for (const std::size_t quarry : std::exchange(standing.exposed, {})) is_alive_[quarry] = false;
  std::erase_if(standing.astray, [&](const Stray& stray) { return !is_alive_[stray.quarry]; });
}

}  // namespace sogtest::mutation
