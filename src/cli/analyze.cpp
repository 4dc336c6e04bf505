#include <iostream>

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "formats/json_writer.h"
#include "graph/unfold.h"
#include "model/state_machine_net.h"
#include "plan/selection.h"
#include "plan/settle.h"
#include "report/sog_dot.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

struct Analysis {
  bool is_automaton;
  std::vector<TransitionId> observable;
  std::optional<StateCount> states;
  std::optional<GraphSummary> graph;
  std::vector<std::string> limits;
};

StateCount list_states(const Automaton& automaton, Budget& budget) {
  const Graph graph = unfold(automaton, budget).graph;
  if (!graph.is_whole()) throw LimitReached(why_cut(graph));
  return {std::to_string(graph.node_count())};
}

std::string as_text(const PetriNet& net, const Analysis& analysis) {
  const auto list = [&](const Path& path) {
    return fmt::format("{}", fmt::join(ids_of(net, path), ", "));
  };
  std::string text = fmt::format(
      "{:12}{}, {}\nObservable: {} ({})\n", analysis.is_automaton ? "Automaton:" : "Net:",
      count_of(net.net().place_count(), analysis.is_automaton ? "state" : "place"),
      count_of(net.transition_count(), "transition"), analysis.observable.size(),
      list(analysis.observable));
  if (analysis.states && analysis.states->pump) {
    const Pump& pump = *analysis.states->pump;
    text += fmt::format("States:     unbounded; {} grows with each round of: {}\n",
                        net.id(pump.place), list(pump.cycle));
    if (!pump.prefix.empty()) text += fmt::format("            after: {}\n", list(pump.prefix));
  } else if (analysis.states) {
    text += fmt::format("States:     {}\n", analysis.states->decimal);
  }
  if (analysis.graph) {
    text +=
        fmt::format("Aggregates: {}\nObservable paths:\n", analysis.graph->marking_counts.size());
    for (const Path& path : analysis.graph->observable_paths)
      text += fmt::format("  {}\n", list(path));
  }
  return text;
}

std::string as_json(const PetriNet& net, const Analysis& analysis) {
  JsonWriter json;
  json.open_object()
      .key(analysis.is_automaton ? "drawn_states" : "places")
      .number(net.net().place_count());
  json.key("transitions").number(net.transition_count());
  json.key("observable").strings(ids_of(net, analysis.observable), Layout::one_line);
  if (analysis.states && analysis.states->pump) {
    const Pump& pump = *analysis.states->pump;
    json.key("states").string("unbounded").key("unbounded").open_object();
    json.key("place").string(net.id(pump.place));
    json.key("prefix").strings(ids_of(net, pump.prefix), Layout::one_line);
    json.key("cycle").strings(ids_of(net, pump.cycle), Layout::one_line).close();
  } else if (analysis.states) {
    json.key("states").string(analysis.states->decimal);
  }
  if (analysis.graph) {
    json.key("aggregates").number(analysis.graph->marking_counts.size());
    json.key("observable_paths").open_list();
    for (const Path& path : analysis.graph->observable_paths)
      json.strings(ids_of(net, path), Layout::one_line);
    json.close();
  }
  json.key("limits").strings(analysis.limits).close();
  return std::move(json).finish();
}

}  // namespace

ExitCode analyze_command(CommandLine& line) {
  bool wants_states = false;
  bool wants_graph = false;
  bool wants_json = false;
  std::optional<std::string> dot_path;
  std::vector<std::string> observe;
  line.flag("states", wants_states, "Count the reachable states exactly");
  line.flag("sog", wants_graph, "Build the observation graph, and show its observable paths");
  line.text("dot", "FILE", dot_path, "Write the observation graph for Graphviz; implies --sog");
  add_observe_option(line, observe);
  ModelOptions model(line);
  LimitOptions limits(line);
  add_json_option(line, wants_json);
  line.parse();
  check_output(dot_path, model.path());

  const Specification specification = model.load();
  const auto* const automaton = dynamic_cast<const Automaton*>(specification.model.get());
  const bool suits = suits_sog(*specification.model);
  if (!suits && (wants_graph || dot_path || !observe.empty()))
    throw InputError("--sog, --dot and --observe need a net or a plain automaton");
  const auto as_net = automaton != nullptr
                          ? std::make_shared<PetriNet>(state_machine_net(*automaton))
                          : specification.model;
  const auto& net = dynamic_cast<const PetriNet&>(*as_net);
  const Units& units = net.drawing().units;
  Analysis analysis{automaton != nullptr,
                    suits ? select_observable(net, observe) : net.net().transitions()};
  try {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    if (wants_states)
      analysis.states = automaton != nullptr ? list_states(*automaton, budget)
                                             : count_states(live_part(net, budget), units, budget);
    if (wants_graph || dot_path) {
      GraphSummary graph =
          summarise_graph(net.net(), units, analysis.observable, dot_path.has_value(), budget);
      if (graph.pump) {
        throw LimitReached(fmt::format("the observation graph has no end, as place {} is unbounded",
                                       net.id(graph.pump->place)));
      }
      analysis.graph = std::move(graph);
    }
  } catch (const LimitReached& limit) {
    analysis.limits.emplace_back(limit.what());
    std::cerr << fmt::format("Incomplete: {}\n", limit.what());
  }
  if (dot_path && analysis.graph) replace_file(*dot_path, sog_dot(net, *analysis.graph));
  print(wants_json ? as_json(net, analysis) : as_text(net, analysis));
  return analysis.limits.empty() ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace sogtest
