#include <unordered_set>

#include <fmt/core.h>
#include <re2/re2.h>

#include "formats/pnml.h"
#include "formats/xml.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

using pugi::xml_node;

void annotate(xml_node element, const char* name, const std::string& text) {
  element.append_child(name).append_child("text").text() = text.c_str();
}

class PnmlWriter {
 public:
  std::string write(const NetDrawing& drawing) && {
    xml_node root = document_.append_child("pnml");
    root.append_attribute("xmlns") = "http://www.pnml.org/version-2009/grammar/pnml";
    // Transitions choose their ids first, as suites refer to them.
    PerTransition<std::string> transition_ids;
    for (const Transition& t : drawing.transitions) transition_ids.add(new_id(t.id, 't'));
    for (const Place& p : drawing.places) place_ids_.add(new_id(p.id, 'p'));
    xml_node net = add(root, "net", new_id("net", 'n'));
    net.append_attribute("type") = "http://www.pnml.org/version-2009/grammar/ptnet";
    page_ = add(net, "page", new_id("page", 'n'));
    for (const PlaceId p : drawing.places.ids()) write_place(drawing.places[p], place_ids_[p]);
    for (const TransitionId t : drawing.transitions.ids()) {
      annotate(add(page_, "transition", transition_ids[t]), "name", drawing.transitions[t].label);
    }
    for (const TransitionId t : drawing.transitions.ids()) {
      for (const Arc& arc : drawing.transitions[t].arcs) write_arc(arc, transition_ids[t]);
    }
    return xml_text(document_);
  }

 private:
  std::string new_id(std::string id, char prefix) {
    while (!RE2::FullMatch(id, xml_id_) || !taken_.insert(id).second)
      id = fmt::format("{}{}", prefix, ++made_);
    return id;
  }

  static xml_node add(xml_node parent, const char* name, const std::string& id) {
    xml_node element = parent.append_child(name);
    element.append_attribute("id") = id.c_str();
    return element;
  }

  void write_place(const Place& place, const std::string& id) {
    const xml_node element = add(page_, "place", id);
    annotate(element, "name", place.id);
    if (place.tokens > 0) annotate(element, "initialMarking", std::to_string(place.tokens));
    if (place.capacity == 0) {
      throw InputError(
          fmt::format("place {} has capacity 0, which in PNML means no limit", quote(place.id)));
    }
    if (place.capacity) annotate(element, "capacity", std::to_string(*place.capacity));
  }

  void write_arc(const Arc& arc, const std::string& transition) {
    constexpr std::array<const char*, 5> types{nullptr, nullptr, "read", "inhibitor", "reset"};
    xml_node element = add(page_, "arc", new_id("", 'a'));
    const bool gives = arc.kind == ArcKind::give;
    element.append_attribute("source") = (gives ? transition : place_ids_[arc.place]).c_str();
    element.append_attribute("target") = (gives ? place_ids_[arc.place] : transition).c_str();
    if (arc.weight != 1) annotate(element, "inscription", std::to_string(arc.weight));
    if (const char* const type = types.at(index_of(arc.kind)))
      element.append_child("type").append_attribute("value") = type;
  }

  const RE2 xml_id_{R"([A-Za-z_][\w.-]*)"};
  pugi::xml_document document_;
  xml_node page_;
  PerPlace<std::string> place_ids_;
  std::unordered_set<std::string> taken_;
  std::size_t made_ = 0;
};

}  // namespace

std::string write_pnml(const NetDrawing& net) {
  return PnmlWriter().write(net);
}

}  // namespace sogtest
