#include <iostream>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "formats/json_writer.h"
#include "formats/read_model.h"
#include "formats/write_model.h"
#include "graph/unfold.h"
#include "model/petri_net.h"
#include "plan/settle.h"
#include "sog/sog.h"
#include "support/errors.h"
#include "support/files.h"

namespace sogtest {
namespace {

/// Counting first tells an unbounded net from a large one, before either fills the memory.
void check_unfoldable(const PetriNet& net, Budget& budget) {
  const StateCount count = count_states(live_part(net, budget), net.drawing().units, budget);
  if (count.pump) {
    throw InputError(
        fmt::format("the net has no finite transition system, as place {} is unbounded",
                    net.id(count.pump->place)));
  }
  constexpr std::size_t too_many_digits = 10;
  if (count.decimal.size() >= too_many_digits) {
    throw LimitReached(fmt::format("the net has {} states, too many to write", count.decimal));
  }
}

std::shared_ptr<const Model> unfolded(const Model& model, Budget& budget) {
  constexpr std::size_t quickly_listed = 50'000;
  Unfolding unfolding = unfold(model, budget, quickly_listed);
  if (!unfolding.graph.is_whole()) {
    if (const auto* const net = dynamic_cast<const PetriNet*>(&model))
      check_unfoldable(*net, budget);
    unfolding = unfold(model, budget);
  }
  if (!unfolding.graph.is_whole()) throw LimitReached(why_cut(unfolding.graph));
  return std::make_shared<Automaton>(transition_system(model, unfolding));
}

std::string json_summary(const std::string& format, bool was_unfolded, const Model& model,
                         const std::vector<std::string>& notes) {
  JsonWriter json;
  json.open_object().key("format").string(format).key("unfolded").boolean(was_unfolded);
  json.key("transitions").number(model.transition_count()).key("notes").strings(notes).close();
  return std::move(json).finish();
}

}  // namespace

ExitCode convert_command(CommandLine& line) {
  std::optional<std::string> output;
  std::string format;
  bool wants_unfolding = false;
  bool as_json = false;
  line.text("output,o", "FILE", output, "Write the model here, not to standard output");
  line.choice("format", {"auto", "pnml", "grml", "aut", "dot", "json"}, format,
              "auto follows the output's name");
  line.flag("unfold", wants_unfolding,
            "Write the transition system, even if the format could hold the model");
  ModelOptions input(line, ModelOptions::Overrides::none);
  LimitOptions limits(line);
  add_json_option(line, as_json);
  line.parse();
  if (as_json && !output) throw InputError("--json needs -o, as the model would share its output");
  check_output(output, input.path());
  if (format == "auto") format = format_of(output.value_or(""));

  std::shared_ptr<const Model> model = input.load().model;
  std::vector<std::string> notes = losses(*model, format, wants_unfolding);
  wants_unfolding |= needs_unfolding(*model, format);
  if (wants_unfolding) {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    model = unfolded(*model, budget);
  }
  write_result(output, write_model(*model, format));
  if (as_json) {
    print(json_summary(format, wants_unfolding, *model, notes));
  } else {
    for (const std::string& note : notes) std::cerr << fmt::format("Note: {}\n", note);
  }
  return ExitCode::done;
}

}  // namespace sogtest
