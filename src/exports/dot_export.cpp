#include <array>
#include <map>

#include "exports/graph_export.h"
#include "exports/printing.h"
#include "formats/dot.h"

namespace sogtest {
namespace {

/// The attributes of a verdict's node, and of an unplanned edge to it.
struct VerdictStyle {
  VerdictStyle(const char* line, const char* fill)
      : node(fmt::format(
            R"(shape=box, style="rounded,filled", height=0.2, margin=0.06, color="{}", fillcolor="{}")",
            line, fill)),
        edge(fmt::format(R"(, color="{0}", fontcolor="{0}", style=dashed)", line)) {}

  std::string node;
  std::string edge;
};

const VerdictStyle& style_of(PointId verdict) {
  static const std::array<VerdictStyle, 3> styles{
      {{"#1a7f37", "#dafbe1"}, {"#9a6700", "#fff8c5"}, {"#cf222e", "#ffebe9"}}};
  return styles.at(index_of(verdict) - index_of(PointId::pass));
}

/// The initial state is the first node, and a pseudo-node points at it, as readers look for either.
/// `labels=io` tells sogtest's own that a `/` in a label does not make it a Mealy step.
void open_graph(std::ostream& out, std::string_view name, std::string_view nodes,
                std::string_view initial) {
  out << fmt::format(R"(digraph {0} {{
  graph [labels=io, ranksep=0.25, nodesep=0.4];
  node [fontname=Helvetica, fontsize=10, color="#57606a", {1}];
  edge [fontname=Helvetica, fontsize=10, color="#57606a", arrowsize=0.6];
  {2};
  __start0 [label="", shape=none, style=solid, width=0, height=0];
  __start0 -> {2};
)",
                     name, nodes, initial);
}

constexpr const char* dots = R"(label="", shape=circle, width=0.16, style=filled, fillcolor=white)";

void write_edge(std::ostream& out, std::string_view from, const std::string& label,
                std::string_view to, std::string_view style = {}) {
  print_to(out, FMT_COMPILE("  {} -> {} [label={}{}];\n"), from, to, dot_string(label), style);
}

/// Each point has verdict nodes of its own. Edges to shared ones would cross the whole drawing, and
/// take Graphviz time in the square of the test's length.
void write_point(const TestCase& test, PointId id, const Vocabulary& vocabulary,
                 const std::string& prefix, std::ostream& out) {
  const auto name_of_point = [&](PointId p) {
    return fmt::format(FMT_COMPILE("{}{}"), prefix, index_of(p));
  };
  const std::string name = name_of_point(id);
  std::map<PointId, std::string> verdicts;
  const auto add = [&](const std::string& label, PointId target, bool is_planned) {
    const std::string_view planned = R"(, color="#0969da", penwidth=2, weight=20)";
    if (!is_verdict(target))
      return write_edge(out, name, label, name_of_point(target), is_planned ? planned : "");
    std::string& verdict = verdicts[target];
    if (verdict.empty()) verdict = fmt::format(FMT_COMPILE("{}_{}"), verdict_name(target), name);
    write_edge(out, name, label, verdict, is_planned ? planned : style_of(target).edge);
  };
  list_edges(test, id, vocabulary, add);
  if (test.points[id].is_planned) print_to(out, FMT_COMPILE("  {} [group={}];\n"), name, prefix);
  for (const auto& [verdict, node] : verdicts) {
    print_to(out, FMT_COMPILE("  {} [label={}, {}];\n"), node, verdict_name(verdict),
             style_of(verdict).node);
  }
}

void write_tests(std::span<const TestCase> tests, const Vocabulary& vocabulary, bool is_suite,
                 std::ostream& out) {
  open_graph(out, is_suite ? "suite" : "test", dots, is_suite ? "suite" : "s0");
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const std::string prefix = is_suite ? fmt::format("t{}_", i + 1) : "s";
    if (is_suite) write_edge(out, "suite", "test " + tests[i].id, prefix + "0");
    for (const PointId point : tests[i].points.ids())
      write_point(tests[i], point, vocabulary, prefix, out);
  }
  out << "}\n";
}

void write_guides(std::span<const Guide> guides, std::ostream& out) {
  open_graph(out, "guide", dots, "0");
  list_edges(guides, [&](std::size_t from, const std::string& label, std::size_t to) {
    write_edge(out, std::to_string(from), label, std::to_string(to));
  });
  out << "}\n";
}

void write_model(const MarkedSystem& system,
                 const std::vector<std::vector<MarkedSystem::Move>>& moves, std::ostream& out) {
  open_graph(out, "model",
             R"(height=0.3, width=0.3, margin=0.03, style=filled, fillcolor="#f6f8fa")", "0");
  for (std::size_t state = 0; state < moves.size(); ++state) {
    const std::string name = system.name_of(state);
    out << fmt::format("  {} [label={}{}];\n", state, dot_string(name),
                       name.empty() ? ", width=0.1, height=0.1" : "");
    for (const MarkedSystem::Move& move : moves[state]) {
      write_edge(out, std::to_string(state), move.label, std::to_string(move.target),
                 move.label.starts_with('!') ? R"(, color="#0969da", fontcolor="#0969da")" : "");
    }
  }
  out << "}\n";
}

}  // namespace

const GraphSyntax dot_syntax{".dot", write_tests, write_guides, write_model};

}  // namespace sogtest
