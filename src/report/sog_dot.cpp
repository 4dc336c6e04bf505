#include "report/sog_dot.h"

#include <map>

#include <fmt/format.h>

#include "formats/dot.h"

namespace sogtest {

std::string sog_dot(const Model& model, const GraphSummary& graph) {
  std::string text =
      "digraph sog {\n  node [shape=box, style=rounded];\n  start [shape=point];\n  start -> a0;\n";
  for (std::size_t a = 0; a < graph.marking_counts.size(); ++a) {
    const std::string& count = graph.marking_counts[a];
    text += fmt::format("  a{0} [label=\"A{0}\\n{1} marking{2}\"];\n", a, count,
                        count == "1" ? "" : "s");
  }
  std::map<std::pair<AggregateId, std::optional<AggregateId>>, std::vector<std::string>> parallel;
  for (const ObservableEdge& edge : graph.edges) {
    parallel[{edge.source, edge.target}].push_back(dot_string(model.id(edge.transition)));
  }
  for (const auto& [ends, ids] : parallel) {
    const std::size_t source = index_of(ends.first);
    // Graphviz limits the length of one string, but joins any number of them.
    const std::string label = fmt::format("label={}", fmt::join(ids, R"( + "\n" + )"));
    if (ends.second) {
      text += fmt::format("  a{} -> a{} [{}];\n", source, index_of(*ends.second), label);
    } else {
      text += fmt::format("  beyond{0} [shape=point];\n  a{0} -> beyond{0} [{1}, style=dashed];\n",
                          source, label);
    }
  }
  return text + "}\n";
}

}  // namespace sogtest
