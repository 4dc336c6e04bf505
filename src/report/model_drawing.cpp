#include "report/model_drawing.h"

#include <map>
#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <pugixml.hpp>

#include "model/automaton.h"
#include "model/petri_net.h"
#include "report/graphviz.h"

namespace sogtest {
namespace {

constexpr std::size_t max_nodes = 150;
constexpr std::size_t max_edges = 300;

/// One line of a DOT label. Graphviz reads entities there, and expands what follows a backslash.
std::string label_line(std::string_view text) {
  constexpr std::size_t most_letters = 32;
  return boost::algorithm::replace_all_copy(html_escaped(cut_to(text, most_letters)), "\\", "\\\\");
}

std::string colours_of(Status status) {
  const StatusStyle& style = style_of(status);
  return fmt::format(R"(color="{0}", fontcolor="{0}", fillcolor="{1}"{2})", style.ink, style.ground,
                     status == Status::failing ? ", penwidth=3, class=focus" : "");
}

/// Collects a DOT graph. Elements are known by number, so users' text is only ever in labels.
class Sketch {
 public:
  void add_node(const std::string& attributes, std::string tooltip) {
    dot_ += fmt::format("{} [id={}, {}];\n", node_count_++, tooltips_.size(), attributes);
    tooltips_.push_back(std::move(tooltip));
  }

  void add_edge(std::size_t from, std::size_t to, const std::string& attributes,
                std::string tooltip = {}) {
    dot_ += fmt::format("{} -> {} [id={}, {}];\n", from, to, tooltips_.size(), attributes);
    tooltips_.push_back(std::move(tooltip));
  }

  std::optional<std::string> svg() const {
    if (tooltips_.size() - node_count_ > max_edges) return std::nullopt;
    const std::optional<std::string> file = laid_out(fmt::format(
        "digraph {{ graph [nodesep=0.25, ranksep=0.35, nslimit=20, bgcolor=transparent];\n"
        "node [fontname=Helvetica, fontsize=11, height=0.3, width=0.3, margin=\"0.08,0.03\"];\n"
        "edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n{}}}",
        dot_));
    pugi::xml_document document;
    if (!file || !document.load_string(file->c_str())) return std::nullopt;
    for (const pugi::xpath_node& group : document.select_nodes("//g[@id]"))
      set_tooltip(group.node());
    std::ostringstream text;
    document.child("svg").print(text, "", pugi::format_raw);
    return std::move(text).str();
  }

 private:
  void set_tooltip(pugi::xml_node group) const {
    const bool is_graph = group.parent().name() == std::string_view("svg");
    const std::string tooltip = is_graph ? "" : tooltips_.at(group.attribute("id").as_uint());
    group.remove_attribute("id");
    group.remove_child("title");
    if (!tooltip.empty()) group.prepend_child("title").text() = tooltip.c_str();
  }

  std::string dot_;
  std::size_t node_count_ = 0;
  std::vector<std::string> tooltips_;
};

std::string node_attributes(const char* shape, const std::string& label,
                            std::optional<Status> status) {
  const char* const outline = status == Status::dead ? "dashed" : "solid";
  return fmt::format(R"(shape={}, label="{}", style="filled,{}", {})", shape, label, outline,
                     status ? colours_of(*status) : R"(color="#59636e", fillcolor=white)");
}

std::string tooltip_of(const std::string& id, std::optional<Status> status) {
  return status ? fmt::format("{}: {}", id, style_of(*status).name) : id;
}

void sketch_arc(const Arc& arc, std::size_t transition_node, Status status, Sketch& sketch) {
  constexpr std::array shapes{"", "", ", dir=none", ", arrowhead=odot", ", arrowhead=normalnormal"};
  const std::string attributes = fmt::format(
      R"(color="{}", label="{}"{})", status == Status::failing ? style_of(status).ink : "#818b98",
      arc.weight > 1 ? fmt::format(" {}", arc.weight) : "", shapes.at(index_of(arc.kind)));
  if (arc.kind == ArcKind::give) {
    sketch.add_edge(transition_node, index_of(arc.place), attributes);
  } else {
    sketch.add_edge(index_of(arc.place), transition_node, attributes);
  }
}

std::optional<std::string> net_svg(const NetDrawing& net, const ModelStatus& status) {
  if (net.places.size() + net.transitions.size() > max_nodes) return std::nullopt;
  Sketch sketch;
  for (const Place& place : net.places) {
    std::string label = label_line(place.id);
    if (place.tokens > 0)
      label += place.tokens == 1 ? "\\n\u25cf" : fmt::format("\\n{} \u25cf", place.tokens);
    const std::optional<Status> own = status.of_node(place.id);
    sketch.add_node(node_attributes("ellipse", label, own), tooltip_of(place.id, own));
  }
  for (const TransitionId t : net.transitions.ids()) {
    const Transition& transition = net.transitions[t];
    const Status own = status.transitions[t];
    sketch.add_node(node_attributes("box", label_line(transition.label), own),
                    tooltip_of(transition.id, own));
    for (const Arc& arc : transition.arcs)
      sketch_arc(arc, net.places.size() + index_of(t), own, sketch);
  }
  return sketch.svg();
}

/// Edges with the same ends and status share one arrow.
void sketch_edges(const Automaton& automaton, const ModelStatus& status, Sketch& sketch) {
  constexpr std::size_t most_lines = 3;
  const std::size_t start_node = automaton.drawing().states.size();
  std::map<std::tuple<std::size_t, std::size_t, Status>, Path> arrows;
  for (const TransitionId t : automaton.transitions()) {
    const Edge& edge = automaton.edge(t);
    const std::size_t source = edge.source == outside ? start_node : index_of(edge.source);
    arrows[{source, index_of(edge.target), status.transitions[t]}].push_back(t);
  }
  for (const auto& [key, edges] : arrows) {
    const auto [source, target, own] = key;
    const std::size_t shown = edges.size() > most_lines ? most_lines - 1 : edges.size();
    std::string label;
    for (const TransitionId t : std::span(edges).first(shown))
      label += fmt::format(" {} \\n", label_line(automaton.labels()[automaton.label(t)]));
    if (shown < edges.size()) label += fmt::format("and {} more", edges.size() - shown);
    sketch.add_edge(
        source, target,
        fmt::format(R"(label="{}", style={}, {})", label, style_of(own).line, colours_of(own)),
        fmt::format("{}:\n{}", style_of(own).name, fmt::join(ids_of(automaton, edges), "\n")));
  }
}

std::optional<std::string> automaton_svg(const Automaton& automaton, const ModelStatus& status) {
  const AutomatonDrawing& drawing = automaton.drawing();
  if (drawing.states.size() > max_nodes) return std::nullopt;
  Sketch sketch;
  for (const State& state : drawing.states) {
    const std::string& name = state.details->name.empty() ? state.id : state.details->name;
    std::string label = label_line(name);
    if (!state.details->shared.empty()) label += "\\nshared: " + label_line(state.details->shared);
    const std::optional<Status> own = status.of_node(state.id);
    sketch.add_node(
        node_attributes("ellipse", label, own) + (state.is_final ? ", peripheries=2" : ""),
        tooltip_of(state.id, own));
  }
  sketch.add_node("shape=point, width=0.1, height=0.1", "start");
  if (drawing.initial != outside)
    sketch.add_edge(drawing.states.size(), index_of(drawing.initial), "weight=10");
  sketch_edges(automaton, status, sketch);
  return sketch.svg();
}

}  // namespace

std::optional<std::string> model_svg(const Model& model, const ModelStatus& status) {
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model))
    return net_svg(net->drawing(), status);
  return automaton_svg(dynamic_cast<const Automaton&>(model), status);
}

}  // namespace sogtest
