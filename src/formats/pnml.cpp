#include "formats/pnml.h"

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include <fmt/core.h>

#include "formats/net_builder.h"
#include "formats/xml.h"
#include "support/text.h"

namespace sogtest {
namespace {

using pugi::xml_node;
using Names = std::initializer_list<std::string_view>;

bool is_among(std::string_view name, Names names) {
  return std::ranges::find(names, name) != names.end();
}

/// The value of an annotation such as `<name><text>coin</text></name>`; empty if there is none.
std::string_view annotation(xml_node element, std::string_view name) {
  const xml_node label = child_named(element, name);
  if (const xml_node text = child_named(label, "text")) return trimmed(text.text().get());
  if (const xml_node value = child_named(label, "value")) return trimmed(value.text().get());
  if (const auto value = label.attribute("value")) return trimmed(value.value());
  return trimmed(label.text().get());
}

Tokens number(xml_node element, std::string_view name, Tokens fallback) {
  const std::string_view text = annotation(element, name);
  return text.empty() ? fallback : parse_tokens(text);
}

ArcKind arc_kind(xml_node arc, bool leaves_place) {
  std::string type = lower_case(trimmed(arc.attribute("type").value()));
  for (const char* name : {"type", "arctype"}) {
    if (type.empty()) type = lower_case(annotation(arc, name));
  }
  if (is_among(type, {"", "normal", "ordinary"})) {
    return leaves_place ? ArcKind::take : ArcKind::give;
  }
  if (is_among(type, {"read", "test"})) return ArcKind::read;
  if (type == "inhibitor") return ArcKind::inhibit;
  if (type == "reset") return ArcKind::reset;
  throw ModelFault(fmt::format("arcs of type {} are not supported", quote(type)));
}

class PnmlReader {
 public:
  explicit PnmlReader(const Source& source) : file_(source) {}

  NetDrawing read() && {
    try {
      collect(the_net());
      for (const xml_node arc : arcs_) read_arc(at(arc));
      for (const xml_node structure : unit_structures_) read_units(structure);
    } catch (const ModelFault& fault) {
      file_.fail(current_, fault.what());
    }
    return std::move(builder_).finish();
  }

 private:
  /// Names the element that a fault is reported at.
  xml_node at(xml_node element) { return current_ = element; }

  xml_node the_net() {
    if (local_name(at(file_.root())) != "pnml") throw ModelFault("the root element is not <pnml>");
    xml_node net;
    for (const xml_node child : file_.root()) {
      if (local_name(child) != "net") continue;
      at(child);
      if (net) throw ModelFault("a second <net>; keep one net in the file");
      net = child;
    }
    if (!net) throw ModelFault("there is no <net>");
    const std::string type = lower_case(net.attribute("type").value());
    for (const char* coloured : {"symmetricnet", "highlevelnet", "hlpng"}) {
      if (type.ends_with(coloured)) {
        throw ModelFault(fmt::format("coloured nets ({}) are not supported", coloured));
      }
    }
    return net;
  }

  void collect(xml_node net) {
    std::vector<xml_node> pending{net.first_child()};
    while (!pending.empty()) {
      const xml_node element = at(pending.back());
      if (!element) {
        pending.pop_back();
        continue;
      }
      pending.back() = element.next_sibling();
      const std::string_view name = local_name(element);
      if (name == "page") pending.push_back(element.first_child());
      if (name == "place") read_place(element);
      if (name == "transition") read_transition(element);
      if (name == "arc") arcs_.push_back(element);
      if (name == "referencePlace" || name == "referenceTransition") {
        references_[new_id(element)] = element.attribute("ref").value();
      }
      if (name == "toolspecific" && element.attribute("tool").value() == std::string_view("nupn")) {
        unit_structures_.push_back(child_named(element, "structure"));
      }
    }
  }

  /// Anything but layout and the known parts may change behaviour, so it is refused.
  void allow_only(xml_node element, Names children, Names attributes) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view name = attribute.name();
      if (name == "id" || name.starts_with("xml") || is_among(name, attributes)) continue;
      throw ModelFault(
          fmt::format("the attribute {} of <{}> is not supported", name, element.name()));
    }
    for (const xml_node child : element) {
      const std::string_view name = local_name(child);
      if (is_among(name, {"", "name", "graphics", "toolspecific"}) || is_among(name, children))
        continue;
      throw ModelFault(
          fmt::format("<{}> in <{}> is not supported", at(child).name(), element.name()));
    }
  }

  std::string new_id(xml_node node) const {
    std::string id = node.attribute("id").value();
    if (builder_.find_place(id) || builder_.find_transition(id) || references_.contains(id)) {
      throw ModelFault(fmt::format("the id {} is used twice", quote(id)));
    }
    return id;
  }

  void read_place(xml_node element) {
    allow_only(element, {"initialMarking", "capacity"}, {});
    Place place{new_id(element), number(element, "initialMarking", 0)};
    if (const Tokens capacity = number(element, "capacity", 0); capacity > 0)
      place.capacity = capacity;
    builder_.add_place(std::move(place));
  }

  void read_transition(xml_node element) {
    allow_only(element, {}, {});
    const bool invisible = !element.find_child_by_attribute("activity", "$invisible$").empty();
    builder_.add_transition(new_id(element),
                            invisible ? Labels::internal : annotation(element, "name"));
  }

  /// The node that a chain of reference nodes ends in.
  std::string resolve(std::string id) {
    std::vector<std::string*> chain;
    for (auto link = references_.find(id); link != references_.end(); link = references_.find(id)) {
      if (chain.size() > references_.size()) {
        throw ModelFault(fmt::format("the reference node {} refers back to itself", quote(id)));
      }
      chain.push_back(&link->second);
      id = link->second;
    }
    for (std::string* link : chain) *link = id;
    if (!builder_.find_place(id) && !builder_.find_transition(id)) {
      throw ModelFault(fmt::format("the arc refers to {}, which is not declared", quote(id)));
    }
    return id;
  }

  void read_arc(xml_node arc) {
    allow_only(arc, {"inscription", "type", "arctype"}, {"source", "target", "type"});
    const std::string source = resolve(arc.attribute("source").value());
    const std::string target = resolve(arc.attribute("target").value());
    const bool leaves_place = builder_.find_place(source).has_value();
    const auto place = builder_.find_place(leaves_place ? source : target);
    const auto transition = builder_.find_transition(leaves_place ? target : source);
    if (!place || !transition) throw ModelFault("an arc must join a place and a transition");
    builder_.add_arc(*transition,
                     {arc_kind(arc, leaves_place), *place, number(arc, "inscription", 1)});
  }

  /// Units are only a hint, so names that mean nothing are passed over.
  void read_units(xml_node structure) {
    for (const xml_node unit : structure) {
      std::istringstream names(child_named(unit, "places").text().get());
      std::vector<PlaceId> places;
      for (std::string name; names >> name;) {
        if (const auto place = builder_.find_place(name)) places.push_back(*place);
      }
      if (!places.empty()) builder_.add_unit(std::move(places));
    }
  }

  XmlFile file_;
  xml_node current_;
  NetBuilder builder_;
  std::vector<xml_node> arcs_;
  std::vector<xml_node> unit_structures_;
  std::unordered_map<std::string, std::string> references_;
};

}  // namespace

NetDrawing read_pnml(const Source& source) {
  return PnmlReader(source).read();
}

}  // namespace sogtest
