#include "formats/json_net.h"

#include <array>

#include "formats/net_builder.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

/// Indexed by ArcKind.
constexpr std::array<const char*, 5> arc_keys{"take", "give", "read", "inhibit", "reset"};

void write_place(const Place& place, JsonWriter& json) {
  json.open_object(Layout::one_line).key("id").string(place.id);
  if (place.tokens > 0) json.key("tokens").number(place.tokens);
  if (place.capacity) json.key("capacity").number(*place.capacity);
  json.close();
}

void write_transition(const PetriNet& net, const Transition& transition, JsonWriter& json) {
  json.open_object(Layout::one_line).key("id").string(transition.id);
  if (transition.label != transition.id) json.key("label").string(transition.label);
  json.key("arcs").open_list();
  for (const Arc& arc : transition.arcs) {
    json.open_object().key(arc_keys.at(index_of(arc.kind))).string(net.id(arc.place));
    if (arc.weight != 1) json.key("weight").number(arc.weight);
    json.close();
  }
  json.close().close();
}

Place read_place(const JsonValue& object) {
  object.allow_only({"id", "tokens", "capacity"});
  Place place{object["id"].string()};
  if (const auto tokens = object.find("tokens")) place.tokens = tokens->count(max_stated_tokens);
  if (const auto limit = object.find("capacity")) place.capacity = limit->count(max_stated_tokens);
  return place;
}

Arc read_arc(const JsonValue& object, const NetBuilder& builder) {
  object.allow_only({"take", "give", "read", "inhibit", "reset", "weight"});
  std::optional<Arc> arc;
  for (std::size_t kind = 0; kind < arc_keys.size(); ++kind) {
    const auto place = object.find(arc_keys.at(kind));
    if (place && arc) object.fail("an arc has only one kind");
    if (place) arc = {static_cast<ArcKind>(kind), builder.place(place->string())};
  }
  if (!arc) object.fail("an arc needs one of the keys take, give, read, inhibit and reset");
  if (const auto weight = object.find("weight")) arc->weight = weight->count(max_stated_tokens);
  return *arc;
}

void read_transition(const JsonValue& object, NetBuilder& builder) {
  object.allow_only({"id", "label", "arcs"});
  const TransitionId transition =
      builder.add_transition(object["id"].string(), object.text_of("label"));
  for (const JsonValue& arc : object["arcs"].items()) {
    builder.add_arc(transition, read_arc(arc, builder));
  }
}

}  // namespace

void write_json_net(const PetriNet& net, JsonWriter& json) {
  json.key("places").open_list();
  for (const Place& place : net.drawing().places) write_place(place, json);
  json.close().key("transitions").open_list();
  for (const Transition& transition : net.drawing().transitions) {
    write_transition(net, transition, json);
  }
  json.close();
}

NetDrawing read_json_net(const JsonValue& object) {
  NetBuilder builder;
  read_each(object["places"].items(),
            [&](const JsonValue& p) { builder.add_place(read_place(p)); });
  read_each(object["transitions"].items(),
            [&](const JsonValue& t) { read_transition(t, builder); });
  return std::move(builder).finish();
}

}  // namespace sogtest
