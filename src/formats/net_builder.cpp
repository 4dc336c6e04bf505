#include "formats/net_builder.h"

#include <charconv>

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {
namespace {

template <class Id>
std::optional<Id> find(const std::unordered_map<std::string, Id>& ids, const std::string& id) {
  const auto entry = ids.find(id);
  return entry == ids.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace

Tokens parse_tokens(std::string_view text) {
  text = trimmed(text);
  Tokens tokens = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), tokens);
  if (error != std::errc() || end != text.end() || tokens < 0 || tokens > max_stated_tokens) {
    throw ModelFault(fmt::format("{} is not a whole number from 0 to 10^15", quote(text)));
  }
  return tokens;
}

PlaceId NetBuilder::add_place(Place place) {
  const auto id = static_cast<PlaceId>(drawing_.places.size());
  check_id("place", place.id, places_.try_emplace(place.id, id).second);
  if (place.capacity && place.tokens > *place.capacity) {
    throw ModelFault(fmt::format("place {} starts with {} tokens, above its capacity of {}",
                                 quote(place.id), place.tokens, *place.capacity));
  }
  return drawing_.places.add(std::move(place));
}

TransitionId NetBuilder::add_transition(std::string id, std::string_view label) {
  const auto transition = static_cast<TransitionId>(drawing_.transitions.size());
  check_id("transition", id, transitions_.try_emplace(id, transition).second);
  std::string line = on_one_line(trimmed(label).empty() ? id : label);
  return drawing_.transitions.add({std::move(id), std::move(line), {}});
}

void NetBuilder::add_arc(TransitionId transition, Arc arc) {
  drawing_.transitions[transition].arcs.push_back(arc);
}

std::optional<PlaceId> NetBuilder::find_place(const std::string& id) const {
  return find(places_, id);
}

std::optional<TransitionId> NetBuilder::find_transition(const std::string& id) const {
  return find(transitions_, id);
}

PlaceId NetBuilder::place(const std::string& id) const {
  if (const auto found = find_place(id)) return *found;
  throw ModelFault(fmt::format("place {} is not declared", quote(id)));
}

}  // namespace sogtest
