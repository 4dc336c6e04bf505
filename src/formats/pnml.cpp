#include "formats/pnml.h"

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "formats/net_builder.h"
#include "formats/pnml_elements.h"
#include "support/text.h"

namespace sogtest {
namespace {

using pugi::xml_node;

class PnmlReader {
 public:
  PnmlReader(const XmlFile& file, const ReadOptions& options)
      : file_(file), options_(options), elements_(file, options) {}

  NetDrawing read() && {
    try {
      collect(the_net());
      for (const xml_node node : nodes_) read_node(at(node));
      for (const xml_node node : nodes_) {
        if (node.attribute("ref")) resolve(at(node).attribute("id").value());
      }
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
    const std::vector<xml_node> nets = children_named(file_.root(), "net");
    if (nets.empty()) throw ModelFault("there is no <net>");
    std::vector<std::string> ids;
    ids.reserve(nets.size());
    for (const xml_node net : nets) ids.push_back(quote(attribute_of(net, "id")));
    const auto chosen = options_.net ? std::ranges::find(ids, quote(*options_.net)) : ids.begin();
    if (chosen == ids.end() || (nets.size() > 1 && !options_.net)) {
      at(nets[nets.size() > 1 ? 1 : 0]);
      throw ModelFault(fmt::format("{}; choose with --net among {}",
                                   options_.net ? "no such <net>" : "a second <net>",
                                   fmt::join(ids, ", ")));
    }
    const xml_node net = at(nets[chosen - ids.begin()]);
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
      if (name == "page" || name == "net") pending.push_back(element.first_child());
      if (name == "net" && child_named(element, "transition")) {
        subprocesses_.insert(element.parent().attribute("id").value());
      }
      if (is_among(name, {"place", "transition", "referencePlace", "referenceTransition"}))
        nodes_.push_back(element);
      if (name == "arc") arcs_.push_back(element);
      if (is_among(name, {"inputArc", "outputArc", "inhibitorArc", "transportArc", "instance"})) {
        throw ModelFault(fmt::format("<{}> is not supported", name));
      }
      if (name == "toolspecific" && element.attribute("tool").value() == std::string_view("nupn")) {
        unit_structures_.push_back(child_named(element, "structure"));
      }
    }
  }

  std::string new_id(xml_node node) const {
    std::string id = node.attribute("id").value();
    if (builder_.find_place(id) || builder_.find_transition(id) || references_.contains(id)) {
      throw ModelFault(fmt::format("the id {} is used twice", quote(id)));
    }
    return id;
  }

  void read_node(xml_node element) {
    const std::string_view name = local_name(element);
    const std::string id = element.attribute("id").value();
    if (name == "place") {
      const bool is_in_subprocess =
          subprocesses_.contains(element.parent().parent().attribute("id").value());
      if (is_in_subprocess && builder_.find_place(id)) return;
      Place place = elements_.place(element);
      place.id = new_id(element);
      builder_.add_place(std::move(place));
    } else if (name != "transition") {
      references_[new_id(element)] = element.attribute("ref").value();
    } else if (!subprocesses_.contains(id)) {
      const std::string label = elements_.transition_label(element);
      builder_.add_transition(new_id(element), label);
    }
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
      throw ModelFault(fmt::format("the {} refers to {}, which is not declared",
                                   local_name(current_), quote(id)));
    }
    return id;
  }

  void read_arc(xml_node arc) {
    for (const char* end : {"source", "target"}) {
      if (subprocesses_.contains(arc.attribute(end).value())) return;
    }
    const std::string source = resolve(arc.attribute("source").value());
    const std::string target = resolve(arc.attribute("target").value());
    const bool leaves_place = builder_.find_place(source).has_value();
    const auto place = builder_.find_place(leaves_place ? source : target);
    const auto transition = builder_.find_transition(leaves_place ? target : source);
    if (!place || !transition) throw ModelFault("an arc must join a place and a transition");
    builder_.add_arc(*transition, elements_.arc(arc, *place, leaves_place));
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

  const XmlFile& file_;
  const ReadOptions& options_;
  PnmlElements elements_;
  xml_node current_;
  NetBuilder builder_;
  std::vector<xml_node> nodes_;
  std::vector<xml_node> arcs_;
  /// Transitions that WoPeD refines by a page of their id, which repeats the places around them.
  std::unordered_set<std::string> subprocesses_;
  std::vector<xml_node> unit_structures_;
  std::unordered_map<std::string, std::string> references_;
};

}  // namespace

NetDrawing read_pnml(const XmlFile& file, const ReadOptions& options) {
  return PnmlReader(file, options).read();
}

}  // namespace sogtest
