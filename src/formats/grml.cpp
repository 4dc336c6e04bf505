#include "formats/grml.h"

#include <algorithm>

#include <fmt/core.h>

#include "formats/automaton_builder.h"
#include "formats/grml_document.h"
#include "formats/net_builder.h"

namespace sogtest {
namespace {

using pugi::xml_node;

class NetReader {
 public:
  NetReader(const GrmlDocument& document, const ReadOptions& options)
      : document_(document), options_(options), priorities_(options) {}

  NetDrawing read() && {
    const char* const constants = "*[@name='declaration']/*/*[@name='intConsts']/*";
    for (const pugi::xpath_node& found : document_.file().root().select_nodes(constants)) {
      constants_[grml_text(found.node(), "name")] = innermost(grml_attribute(found.node(), "expr"));
    }
    document_.read_each(document_.nodes(), [&](xml_node node) { read_node(node); });
    document_.read_each(document_.arcs(), [&](xml_node arc) { read_arc(arc); });
    return std::move(builder_).finish();
  }

 private:
  Tokens number(xml_node element, const char* name, Tokens fallback) const {
    xml_node value = innermost(grml_attribute(element, name));
    if (!value.first_child()) return fallback;
    if (const auto constant = constants_.find(trimmed(value.text().get()));
        constant != constants_.end())
      value = constant->second;
    const std::string_view kind = attribute_of(value, "name");
    if (!value.text() || !is_among(kind, {name, "expr", "numValue", "intValue", "value"})) {
      throw ModelFault(
          fmt::format("a {} that is not a number or a constant ({} {}) is not supported", name,
                      kind, quote(trimmed(value.text().get()))));
    }
    return parse_tokens(value.text().get());
  }

  void read_node(xml_node node) {
    const std::string type = grml_type(node);
    if (type == "place") {
      document_.allow_only(node, {"marking"});
      builder_.add_place({document_.unique_name(node), number(node, "marking", 0)});
    } else if (type == "transition") {
      document_.allow_only(node, {"label", "distribution", "priority", "weight", "service"});
      check_timing(node);
      const std::string_view label = grml_text(node, "label");
      builder_.add_transition(document_.unique_name(node),
                              label.empty() ? grml_text(node, "name") : label);
    } else {
      throw ModelFault(fmt::format("nodes of type {} are not supported in a net", quote(type)));
    }
  }

  /// An exponential delay can be any length, so it removes no behaviour.
  void check_timing(xml_node transition) {
    const std::string distribution =
        lower_case(grml_text(grml_attribute(transition, "distribution"), "type"));
    if (!is_among(distribution, {"", "exponential", "immediate"})) {
      options_.drop_if_untimed(fmt::format("a delay of distribution {}", quote(distribution)));
    }
    const std::string_view priority =
        trimmed(innermost(grml_attribute(transition, "priority")).text().get());
    priorities_.note(fmt::format("{} priority {}",
                                 distribution == "exponential" ? "timed," : "immediate,",
                                 quote(priority.empty() ? "1" : priority)));
  }

  void read_arc(xml_node arc) {
    document_.allow_only(arc, {"valuation"});
    xml_node place = document_.nodes()[document_.end_of(arc, "source")];
    xml_node transition = document_.nodes()[document_.end_of(arc, "target")];
    if (grml_type(place) == grml_type(transition))
      throw ModelFault("an arc must join a place and a transition");
    const bool leaves_place = grml_type(place) == "place";
    if (!leaves_place) std::swap(place, transition);
    const std::string type = grml_type(arc);
    ArcKind kind = leaves_place ? ArcKind::take : ArcKind::give;
    if (type == "readarc") {
      kind = ArcKind::read;
    } else if (type == "inhibitorarc") {
      kind = ArcKind::inhibit;
    } else if (type != "arc") {
      throw ModelFault(fmt::format("arcs of type {} are not supported", quote(type)));
    }
    builder_.add_arc(
        builder_.find_transition(document_.unique_name(transition)).value(),
        {kind, builder_.place(document_.unique_name(place)), number(arc, "valuation", 1)});
  }

  const GrmlDocument& document_;
  const ReadOptions& options_;
  Priorities priorities_;
  NetBuilder builder_;
  std::unordered_map<std::string_view, xml_node> constants_;
};

/// Whether the state is of the kind "initial" or "final", in any of the ways to say so.
bool is_of_kind(xml_node state, const std::string& kind) {
  const auto names_kind = [&](std::string_view text) {
    return is_among(lower_case(trimmed(text)), {kind, kind + "state"});
  };
  if (names_kind(grml_type(state)) ||
      lower_case(grml_text(state, (kind + "Vertex").c_str())) == "true")
    return true;
  for (const xml_node type : children_named(state, "attribute")) {
    if (attribute_of(type, "name") != "type") continue;
    if (names_kind(type.text().get())) return true;
    for (const xml_node mark : type) {
      if (names_kind(attribute_of(mark, "name")) && trimmed(mark.text().get()) != "false")
        return true;
    }
  }
  return false;
}

void refuse_variables(const GrmlDocument& document) {
  const char* const declared =
      "*[@name='declaration']/*[@name='variables']/*/* | *[@name='variables']/*";
  if (const xml_node variable = document.file().root().select_node(declared).node()) {
    document.file().fail(
        variable, fmt::format("timed and hybrid automata (a variable of kind {}) are not supported",
                              quote(attribute_of(variable, "name"))));
  }
}

AutomatonDrawing read_automaton(const GrmlDocument& document, const ReadOptions& options) {
  refuse_variables(document);
  AutomatonBuilder builder;
  bool has_initial = false;
  document.read_each(document.nodes(), [&](xml_node node) {
    if (!is_among(grml_type(node), {"state", "initialstate", "finalstate", "vertex"})) {
      throw ModelFault(fmt::format("nodes of type {} are not supported", quote(grml_type(node))));
    }
    document.allow_only(node, {"type", "initialVertex", "finalVertex"});
    const StateId state =
        builder.add_state({document.unique_name(node), is_of_kind(node, "final")});
    if (!is_of_kind(node, "initial")) return;
    if (has_initial && !options.initial)
      throw ModelFault("a second initial state; choose one with --initial");
    has_initial = true;
    builder.drawing().initial = state;
  });
  if (!has_initial && !options.initial)
    document.file().fail(document.file().root(), "no state is initial; name one with --initial");
  document.read_each(document.arcs(), [&](xml_node arc) {
    if (!is_among(grml_type(arc), {"transition", "edge", "arc"})) {
      throw ModelFault(fmt::format("arcs of type {} are not supported", quote(grml_type(arc))));
    }
    document.allow_only(arc, {"label", "shared"});
    const std::string_view label = grml_text(arc, "label");
    builder.add_edge(static_cast<StateId>(document.end_of(arc, "source")),
                     label.empty() ? grml_text(arc, "name") : label,
                     static_cast<StateId>(document.end_of(arc, "target")));
  });
  return std::move(builder).finish(options, [&](std::size_t edge, const std::string& cause) {
    document.file().fail(document.arcs()[edge], cause);
  });
}

}  // namespace

std::shared_ptr<const Model> read_grml(const XmlFile& file, const ReadOptions& options) {
  const GrmlDocument document(file);
  const auto is_of_net = [](xml_node node) {
    return is_among(grml_type(node), {"place", "transition"});
  };
  std::shared_ptr<const Model> model;
  if (std::ranges::any_of(document.nodes(), is_of_net)) {
    model = std::make_shared<PetriNet>(NetReader(document, options).read());
  } else {
    model = std::make_shared<Automaton>(read_automaton(document, options));
  }
  if (const xml_node second = file.root().next_sibling(file.root().name())) {
    file.fail(second, "a second <model>; keep one model in the file");
  }
  return model;
}

}  // namespace sogtest
