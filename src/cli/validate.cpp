#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "complete/mealy.h"
#include "formats/formalism_check.h"
#include "formats/json_writer.h"
#include "graph/diagnosis.h"
#include "model/petri_net.h"
#include "report/terminal.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

struct Validation {
  std::optional<std::vector<std::string>> violations;  ///< If there is a formalism.
  std::string model;
  std::string labels;
  std::string unbound;
  std::size_t states_seen = 0;
  bool is_whole = false;
  std::vector<Finding> findings;
  std::vector<std::string> commands;
  std::vector<std::string> notes;
};

std::string describe(const Model& model) {
  const std::string transitions = count_of(model.transition_count(), "transition");
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model)) {
    return fmt::format("net, {}, {}", count_of(net->net().place_count(), "place"), transitions);
  }
  const AutomatonDrawing& drawing = dynamic_cast<const Automaton&>(model).drawing();
  return fmt::format(
      "automaton, {}, {}{}", count_of(drawing.states.size(), "state"), transitions,
      drawing.variables.empty() ? "" : ", " + count_of(drawing.variables.size(), "variable"));
}

void list_commands(const Specification& specification, const Unfolding& unfolding,
                   Validation& result) {
  const Model& model = *specification.model;
  for (std::size_t i = 0; i < criterion_names.size(); ++i) {
    const auto criterion = static_cast<Criterion>(i);
    const auto reason = criterion == Criterion::complete
                            ? why_not_mealy(model, specification.actions, unfolding)
                            : why_no_targets(model, specification.actions, criterion);
    const std::string command = fmt::format("generate --coverage {}", criterion_names.at(i));
    if (reason) {
      result.notes.push_back(fmt::format("{} does not apply: {}", command, *reason));
    } else {
      result.commands.push_back(command);
    }
  }
  if (suits_sog(model))
    result.commands.insert(result.commands.end(), {"generate --method sog", "analyze --sog"});
  result.commands.insert(result.commands.end(), {"analyze --states", "convert", "serve"});
}

void examine(const Specification& specification, std::size_t max_states, Budget& budget,
             Validation& result) {
  const Model& model = *specification.model;
  const std::optional<Automaton> merged = with_shared_states_merged(model);
  const Unfolding unfolding = unfold(merged ? *merged : model, budget, max_states);
  result.model = describe(model);
  result.labels = describe(specification.actions);
  result.unbound = describe_unbound(specification);
  result.states_seen = index_of(unfolding.graph.next_to_expand());
  result.is_whole = unfolding.graph.is_whole();
  result.findings = diagnose(model, specification.actions, unfolding);
  if (!result.is_whole)
    result.notes.emplace_back(
        "unreachable parts are unknown; raise --max-states, or let generate prove them dead");
  list_commands(specification, unfolding, result);
}

std::string as_text(const Validation& result) {
  std::string text;
  if (result.violations) {
    for (const std::string& violation : *result.violations) text += violation + '\n';
    text += fmt::format("Formalism: {}\n", result.violations->empty()
                                               ? "conforms"
                                               : count_of(result.violations->size(), "violation"));
  }
  if (!result.model.empty()) {
    text += fmt::format("Model:     {}\nLabels:    {}\n{}Checked:   {} {}\n", result.model,
                        result.labels, result.unbound, result.is_whole ? "all" : "the nearest",
                        count_of(result.states_seen, "reachable state"));
    if (result.findings.empty()) text += "Found:     nothing\n";
    for (const Finding& finding : result.findings) {
      text += fmt::format("Found:     {}: {}\n  {}\n", finding.kind, finding.count,
                          fmt::join(finding.examples, "\n  "));
    }
    text += fmt::format("Commands:\n  {}\n", fmt::join(result.commands, "\n  "));
  }
  for (const std::string& note : result.notes) text += fmt::format("Note: {}\n", note);
  return text;
}

std::string as_json(const Validation& result) {
  JsonWriter json;
  json.open_object();
  if (result.violations) json.key("violations").strings(*result.violations);
  json.key("model").string(result.model).key("labels").string(result.labels);
  json.key("states_checked").number(result.states_seen).key("exhaustive").boolean(result.is_whole);
  json.key("findings").open_list();
  for (const Finding& finding : result.findings) {
    json.open_object().key("kind").string(finding.kind).key("count").number(finding.count);
    json.key("examples").strings(finding.examples).close();
  }
  json.close().key("commands").strings(result.commands).key("notes").strings(result.notes).close();
  return std::move(json).finish();
}

}  // namespace

ExitCode validate_command(CommandLine& line) {
  std::optional<std::string> formalism;
  std::size_t max_states = 200'000;
  bool wants_json = false;
  line.text("formalism", "FILE", formalism, "Check a GrML model against this FML file");
  line.number("max-states", "N", max_states, 1, INT32_MAX, "The most reachable states to check");
  ModelOptions input(line);
  input.offer_bindings(line);
  LimitOptions limits(line);
  add_json_option(line, wants_json);
  line.parse();

  Validation result;
  {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    if (formalism) {
      FormalismCheck check =
          check_formalism(Source::load(input.path()), *formalism, input.read_options());
      result.violations = std::move(check.violations);
      if (check.model) {
        examine(input.specify(check.model), max_states, budget, result);
      } else {
        result.notes.push_back("no other command applies: " + check.why_unread);
      }
    } else {
      examine(input.load(), max_states, budget, result);
    }
  }
  print(wants_json ? as_json(result) : as_text(result));
  if (result.violations && !result.violations->empty()) return ExitCode::answer_is_no;
  return result.is_whole || result.model.empty() ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace sogtest
