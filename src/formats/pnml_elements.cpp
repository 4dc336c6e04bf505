#include "formats/pnml_elements.h"

#include <algorithm>

#include <fmt/core.h>

#include "formats/net_builder.h"

namespace sogtest {
namespace {

using pugi::xml_node;

/// The value of an annotation such as `<name><text>coin</text></name>`, or of an attribute of that
/// name; empty if there is none.
std::string_view annotation(xml_node element, const char* name) {
  const xml_node label = child_named(element, name);
  if (!label) return attribute_of(element, name);
  if (const xml_node text = child_named(label, "text")) return trimmed(text.text().get());
  if (const xml_node value = child_named(label, "value")) return trimmed(value.text().get());
  if (label.attribute("value")) return attribute_of(label, "value");
  return trimmed(label.text().get());
}

bool is_set(xml_node element, const char* name) {
  return lower_case(annotation(element, name)) == "true";
}

/// A property in the tool-specific part that ProM and pm4py give a stochastic transition.
std::string property(xml_node transition, const char* key) {
  const xml_node part = transition.find_child_by_attribute("tool", "StochasticPetriNet");
  return lower_case(trimmed(part.find_child_by_attribute("key", key).text().get()));
}

std::string without_blanks(std::string_view text) {
  std::string rest(text);
  std::erase(rest, ' ');
  return rest;
}

/// PIPE writes `CLASS,COUNT` for each class of token, and Renew `[]` for one plain token.
Tokens number(xml_node element, const char* name, Tokens fallback) {
  std::string_view text = annotation(element, name);
  if (text.empty()) return fallback;
  if (text == "[]") return 1;
  if (std::ranges::count(text, ',') > 1) {
    throw ModelFault(
        fmt::format("coloured nets (token classes {}) are not supported", quote(text)));
  }
  const bool starts_with_class = text.front() < '0' || text.front() > '9';
  if (starts_with_class) text = text.substr(text.find(',') + 1);
  return parse_tokens(text);
}

/// Whether Tina's `<delay>` is anything but "from 0, with no upper limit".
bool is_timed(xml_node delay) {
  const xml_node interval = child_named(delay, "interval");
  const std::vector<xml_node> bounds = children_named(interval, "cn");
  return bounds.size() != 1 || trimmed(bounds[0].text().get()) != "0" ||
         attribute_of(interval, "closure").starts_with("open");
}

}  // namespace

/// Anything but layout and the known parts may change behaviour, so it is refused.
void PnmlElements::allow_only(xml_node element, Names children, Names attributes) const {
  const Names layout{"id",          "name",        "displayName",    "positionX",      "positionY",
                     "nameOffsetX", "nameOffsetY", "markingOffsetX", "markingOffsetY", "angle"};
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (is_among(name, layout) || name.starts_with("xml") || is_among(name, attributes)) continue;
    throw ModelFault(
        fmt::format("the attribute {} of <{}> is not supported", name, element.name()));
  }
  for (const xml_node child : element) {
    const std::string_view name = local_name(child);
    if (is_among(name, {"", "name", "label", "description", "graphics", "toolspecific"}) ||
        is_among(name, children))
      continue;
    const bool is_coloured = is_among(name, {"hlinitialMarking", "hlinscription"});
    file_.fail(child, fmt::format("<{}> in <{}> is not supported{}", child.name(), element.name(),
                                  is_coloured ? ", nor are other parts of coloured nets" : ""));
  }
}

Place PnmlElements::place(xml_node element) const {
  allow_only(element, {"initialMarking", "capacity"}, {"initialMarking", "invariant"});
  if (const std::string_view invariant = attribute_of(element, "invariant");
      !is_among(without_blanks(invariant), {"", "<inf"})) {
    options_.drop_if_untimed(fmt::format("the age invariant {}", quote(invariant)));
  }
  Place place{.tokens = number(element, "initialMarking", 0)};
  if (const Tokens capacity = number(element, "capacity", 0); capacity > 0)
    place.capacity = capacity;
  return place;
}

/// An exponential delay can be any length, so it removes no behaviour; but it never beats a
/// transition that is immediate.
void PnmlElements::check_timing(xml_node transition) {
  if (const xml_node delay = child_named(transition, "delay"); delay && is_timed(delay)) {
    options_.drop_if_untimed("a time interval (<delay>)");
  }
  if (is_set(transition, "urgent")) options_.drop_if_untimed("an urgent transition");
  const std::string distribution = property(transition, "distributionType");
  if (!is_among(distribution, {"", "immediate", "exponential"})) {
    options_.drop_if_untimed(fmt::format("a delay of distribution {}", quote(distribution)));
  }
  const std::string priority =
      std::string(annotation(transition, "priority")) + property(transition, "priority");
  const bool is_delayed = is_set(transition, "timed") || distribution == "exponential";
  priorities_.note(is_delayed         ? "timed"
                   : priority.empty() ? "immediate"
                                      : "priority " + quote(priority));
}

std::string PnmlElements::transition_label(xml_node element) {
  allow_only(element,
             {"orientation", "rate", "timed", "infiniteServer", "priority", "delay", "readVariable",
              "writeVariable"},
             {"guard", "invisible", "infiniteServer", "priority", "urgent", "player"});
  check_timing(element);
  if (const std::string_view guard = attribute_of(element, "guard");
      !is_among(guard, {"", "true"})) {
    options_.drop_if_untimed(fmt::format("the data guard {}", quote(guard)));
  }
  if (element.find_child_by_attribute("activity", "$invisible$") || is_set(element, "invisible") ||
      property(element, "invisible") == "true") {
    return Labels::internal;
  }
  const std::string_view label = annotation(element, "label");
  return std::string(label.empty() ? annotation(element, "name") : label);
}

Arc PnmlElements::arc(xml_node element, PlaceId place, bool leaves_place) const {
  allow_only(element, {"inscription", "type", "arctype", "arcpath", "tagged"},
             {"source", "target", "type", "inscription", "weight"});
  if (is_set(element, "tagged")) throw ModelFault("tagged arcs are not supported");
  std::string type = lower_case(annotation(element, "type"));
  if (type.empty()) type = lower_case(annotation(element, "arctype"));

  // TAPAAL's own files keep the weight apart, and use the inscription for the tokens' ages.
  const std::string ages = without_blanks(attribute_of(element, "inscription"));
  const bool has_ages = ages.starts_with('[') || ages.starts_with('(');
  if (has_ages && !ages.starts_with("[0,inf)"))
    options_.drop_if_untimed("the time interval " + quote(ages));
  const Tokens weight =
      number(element, has_ages || element.attribute("weight") ? "weight" : "inscription", 1);

  if (is_among(type, {"", "normal", "ordinary", "timed"}) || (type == "transport" && has_ages)) {
    return {leaves_place ? ArcKind::take : ArcKind::give, place, weight};
  }
  if (is_among(type, {"read", "test", "biflow"})) return {ArcKind::read, place, weight};
  if (is_among(type, {"inhibitor", "tapninhibitor"})) return {ArcKind::inhibit, place, weight};
  if (type == "reset") return {ArcKind::reset, place, weight};
  throw ModelFault(fmt::format("arcs of type {} are not supported", quote(type)));
}

}  // namespace sogtest
