#include "formats/dot.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>
#include <re2/re2.h>

#include "formats/automaton_builder.h"
#include "formats/dot_file.h"
#include "formats/mealy_label.h"
#include "formats/xml.h"

namespace sogtest {
namespace {

/// The text that Graphviz would show for a string.
std::string unescaped(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = text[at] == '\\' && at + 1 < text.size() ? text[at + 1] : '\0';
    const bool breaks_line = next == 'n' || next == 'l' || next == 'r';
    shown += breaks_line ? '\n' : text[at];
    if (breaks_line || next == '\\') ++at;
  }
  if (shown.find('&') != std::string::npos)
    RE2::GlobalReplace(&shown, R"(&amp;(#?\w+;))", R"(&\1)");
  return shown;
}

std::vector<std::string> split_at(const std::string& text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [=](char c) { return c == separator; });
  return parts;
}

std::vector<std::string> html_lines(std::string_view html) {
  pugi::xml_document document;
  if (!document.load_buffer(html.data(), html.size(), pugi::parse_default | pugi::parse_fragment,
                            pugi::encoding_utf8)) {
    throw ModelFault("the HTML label is malformed");
  }
  std::vector<std::string> lines(1);
  for (const pugi::xpath_node& found : document.select_nodes("//node()")) {
    const std::string tag = lower_case(found.node().name());
    if (tag == "table") throw ModelFault("a <table> in a label is not supported");
    if (tag == "br") lines.emplace_back();
    lines.back() += found.node().value();
  }
  return lines;
}

/// `<in1 | in2<br/>out>` stands for a Mealy step for each input.
std::vector<std::string> html_labels(std::string_view html) {
  std::vector<std::string> lines = html_lines(html);
  if (lines.size() == 1) return lines;
  if (lines.size() > 2 || split_mealy_label(lines[0])) {
    throw ModelFault(
        "an HTML label must be one line, or inputs with no / and an output below them");
  }
  std::vector<std::string> labels = split_at(lines[0], '|');
  for (std::string& label : labels) label += '/' + lines[1];
  return labels;
}

std::string plain_label(std::string_view text) {
  std::string label = unescaped(text);
  if (label.find('\n') == std::string::npos) return label;
  const auto is_step = [](const std::string& line) {
    const auto step = split_mealy_label(line);
    return step && !step->input.empty() && !step->output.empty();
  };
  if (std::ranges::count_if(split_at(label, '\n'), is_step) > 1) {
    throw ModelFault("this label has several in/out lines; draw an edge for each");
  }
  return label;
}

class DotReader {
 public:
  DotReader(const Source& source, ReadOptions options)
      : source_(source), options_(std::move(options)) {}

  AutomatonDrawing read() && {
    try {
      const DotFile file(source_);
      const auto* const style = std::ranges::find(label_style_names, file.label_style());
      if (!options_.labels && style != label_style_names.end())
        options_.labels = static_cast<LabelStyle>(style - label_style_names.begin());
      read_states(file);
      builder_.drawing().edges.reserve(file.edges().size());
      for (const DotFile::Edge& edge : file.edges()) read_edge(edge);
    } catch (const ModelFault& fault) {
      source_.fail_at(position_, fault.what());
    }
    return std::move(builder_).finish(options_, [this](std::size_t edge, const std::string& cause) {
      source_.fail_at(edge_positions_[edge], cause);
    });
  }

 private:
  /// A pseudo-node only points at the initial state: it is not drawn, and nothing leads to it.
  static std::vector<bool> find_pseudo_nodes(const DotFile& file) {
    const auto is_named_start = [&](std::size_t n) {
      return file.nodes()[n].name.starts_with("__start");
    };
    std::vector<bool> is_pseudo;
    for (const DotFile::Node& node : file.nodes()) {
      is_pseudo.push_back(
          is_named_start(is_pseudo.size()) || node.name.empty() ||
          is_among(lower_case(node.shape), {"none", "point", "plain", "plaintext"}) ||
          node.style.find("invis") != std::string_view::npos);
    }
    for (const DotFile::Edge& edge : file.edges()) {
      if (edge.is_invisible) continue;
      is_pseudo[edge.head] = false;
      const bool is_marker =
          is_named_start(edge.tail) || is_among(lower_case(trimmed(edge.label)), {"", "start"});
      if (!is_marker) is_pseudo[edge.tail] = false;
    }
    return is_pseudo;
  }

  void read_states(const DotFile& file) {
    const std::vector<bool> is_pseudo = find_pseudo_nodes(file);
    for (const DotFile::Node& node : file.nodes()) {
      const std::string shape = lower_case(node.shape);
      if (shape.ends_with("record") && node.label.find('|') != std::string_view::npos) {
        position_ =
            source_.bytes.data() + std::min(source_.bytes.find(node.label), source_.bytes.size());
        throw ModelFault(
            "a record node with fields, such as a Moore machine's output, is not supported");
      }
      const bool is_final = shape == "doublecircle" || node.peripheries == "2";
      states_.push_back(is_pseudo[states_.size()]
                            ? outside
                            : builder_.add_state({unescaped(node.name), is_final}));
    }
  }

  void read_edge(const DotFile::Edge& edge) {
    position_ = edge.position;
    const StateId source = states_[edge.tail];
    const StateId target = states_[edge.head];
    if (edge.is_invisible && (source != outside || target == outside)) return;
    if (source == outside) {
      if (has_initial_ && builder_.drawing().initial != target && !options_.initial) {
        throw ModelFault("a second initial state; choose one with --initial");
      }
      has_initial_ = true;
      builder_.drawing().initial = target;
    } else if (edge.is_html) {
      for (const std::string& label : html_labels(edge.label))
        builder_.add_edge(source, label, target);
    } else {
      builder_.add_edge(source, plain_label(edge.label), target);
    }
    edge_positions_.resize(builder_.drawing().edges.size(), position_);
  }

  const Source& source_;
  ReadOptions options_;
  const char* position_ = source_.bytes.data();
  AutomatonBuilder builder_;
  std::vector<StateId> states_;
  std::vector<const char*> edge_positions_;
  bool has_initial_ = false;
};

}  // namespace

AutomatonDrawing read_dot(const Source& source, const ReadOptions& options) {
  return DotReader(source, options).read();
}

std::string dot_string(std::string text) {
  const auto is_special = [](char c) { return c == '\\' || c == '"' || c == '&'; };
  if (std::ranges::none_of(text, is_special)) return '"' + text + '"';
  boost::replace_all(text, "\\", "\\\\");
  boost::replace_all(text, "\"", "\\\"");
  // Graphviz reads entities even in plain labels.
  if (text.find('&') != std::string::npos) RE2::GlobalReplace(&text, R"(&(#?\w+;))", R"(&amp;\1)");
  return '"' + text + '"';
}

std::string write_dot(const Automaton& automaton) {
  const AutomatonDrawing& drawing = automaton.drawing();
  PerState<std::string> names;
  for (const State& state : drawing.states) names.add(dot_string(state.id));
  std::string start = "__start0";
  while (std::ranges::find(drawing.states, start, &State::id) != drawing.states.end()) start += '0';

  std::string text = "digraph model {\n";
  const auto out = std::back_inserter(text);
  const auto write_state = [&](StateId s) {
    fmt::format_to(out, "  {}{};\n", names[s],
                   drawing.states[s].is_final ? " [shape=doublecircle]" : "");
  };
  write_state(drawing.initial);
  for (const StateId s : drawing.states.ids()) {
    if (s != drawing.initial) write_state(s);
  }
  fmt::format_to(out, "  {0} [label=\"\", shape=none];\n  {0} -> {1};\n", start,
                 names[drawing.initial]);
  for (const Edge& edge : drawing.edges) {
    fmt::format_to(out, "  {} -> {} [label={}];\n", names[edge.source], names[edge.target],
                   dot_string(drawing.labels[edge.label]));
  }
  return text + "}\n";
}

}  // namespace sogtest
