#include <fmt/core.h>

#include "formats/grml.h"
#include "formats/grml_document.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

using pugi::xml_node;

/// Numbers the nodes from 0 in the order in which they are added, and the arcs after them.
class GrmlWriter {
 public:
  explicit GrmlWriter(const char* formalism) : root_(document_.append_child("model")) {
    root_.append_attribute("xmlns") = "http://cosyverif.org/ns/model";
    root_.append_attribute("formalismUrl") =
        fmt::format("http://formalisms.cosyverif.org/{}.fml", formalism).c_str();
  }

  xml_node add_node(const char* type, const std::string& name) {
    const xml_node node = add("node", "nodeType", type);
    add_grml_attribute(node, "name", name);
    return node;
  }

  xml_node add_arc(const char* type, std::size_t source, std::size_t target) {
    xml_node arc = add("arc", "arcType", type);
    arc.append_attribute("source") = source;
    arc.append_attribute("target") = target;
    return arc;
  }

  std::string text() const { return xml_text(document_); }

 private:
  xml_node add(const char* tag, const char* type_key, const char* type) {
    xml_node element = root_.append_child(tag);
    element.append_attribute("id") = count_++;
    element.append_attribute(type_key) = type;
    return element;
  }

  pugi::xml_document document_;
  xml_node root_;
  std::size_t count_ = 0;
};

[[noreturn]] void refuse(std::string_view construct, const std::string& id) {
  throw InputError(
      fmt::format("GrML cannot hold the {} {}; write .pnml or .json", construct, quote(id)));
}

}  // namespace

std::string write_grml(const NetDrawing& net) {
  constexpr std::array<const char*, 4> arc_types{"arc", "arc", "readarc", "inhibitorarc"};
  GrmlWriter writer("pt-net");
  for (const Place& place : net.places) {
    if (place.capacity) refuse("capacity of place", place.id);
    add_grml_attribute(writer.add_node("place", place.id), "marking", std::to_string(place.tokens));
  }
  for (const Transition& transition : net.transitions)
    writer.add_node("transition", transition.label);
  for (const TransitionId t : net.transitions.ids()) {
    for (const Arc& arc : net.transitions[t].arcs) {
      if (arc.kind == ArcKind::reset) refuse("reset arc of transition", net.transitions[t].id);
      std::size_t source = index_of(arc.place);
      std::size_t target = net.places.size() + index_of(t);
      if (arc.kind == ArcKind::give) std::swap(source, target);
      add_grml_attribute(writer.add_arc(arc_types.at(index_of(arc.kind)), source, target),
                         "valuation", std::to_string(arc.weight));
    }
  }
  return writer.text();
}

std::string write_grml(const Automaton& automaton) {
  const AutomatonDrawing& drawing = automaton.drawing();
  GrmlWriter writer("automaton");
  for (const StateId s : drawing.states.ids()) {
    const xml_node node = writer.add_node("state", drawing.states[s].id);
    if (s != drawing.initial && !drawing.states[s].is_final) continue;
    const xml_node type = add_grml_attribute(node, "type");
    if (s == drawing.initial) add_grml_attribute(type, "initialState");
    if (drawing.states[s].is_final) add_grml_attribute(type, "finalState");
  }
  for (const Edge& edge : drawing.edges) {
    add_grml_attribute(writer.add_arc("transition", index_of(edge.source), index_of(edge.target)),
                       "label", drawing.labels[edge.label]);
  }
  return writer.text();
}

}  // namespace sogtest
