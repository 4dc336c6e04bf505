#include "formats/write_model.h"

#include <algorithm>

#include <fmt/core.h>

#include "formats/aut.h"
#include "formats/dot.h"
#include "formats/grml.h"
#include "formats/json_model.h"
#include "formats/mealy_label.h"
#include "formats/pnml.h"
#include "formats/read_model.h"
#include "model/state_machine_net.h"
#include "support/errors.h"

namespace sogtest {

std::string format_of(const std::string& file_name) {
  const std::string extension = extension_of(file_name);
  if (extension == ".gv") return "dot";
  if (is_among(extension, {".pnml", ".grml", ".aut", ".dot", ".json"})) return extension.substr(1);
  throw InputError(
      "name an output that ends in .pnml, .grml, .aut, .dot or .json, or give --format");
}

bool needs_unfolding(const Model& model, const std::string& format) {
  if (const auto* const automaton = dynamic_cast<const Automaton*>(&model))
    return format != "json" && !automaton->is_plain();
  return format == "aut" || format == "dot";
}

std::vector<std::string> losses(const Model& model, const std::string& format, bool is_unfolded) {
  const auto* const automaton = dynamic_cast<const Automaton*>(&model);
  is_unfolded |= needs_unfolding(model, format);
  const bool is_automaton = automaton != nullptr || is_unfolded;
  std::vector<std::string> notes;
  if (is_unfolded)
    notes.emplace_back(
        "the model is unfolded: each transition is written once for each state that enables it");

  const Labels& labels = model.labels();
  const bool detects_style = is_automaton && format != "pnml";
  const bool keeps_style = (format == "json" && is_automaton) ||
                           (detects_style ? evident_style(labels) : LabelStyle::io) == labels.style;
  if (!keeps_style)
    notes.push_back(fmt::format("read the file with --labels {}",
                                label_style_names.at(index_of(labels.style))));

  if (automaton == nullptr) return notes;
  const AutomatonDrawing& drawing = automaton->drawing();
  if (is_among(format, {"aut", "pnml"}) && std::ranges::any_of(drawing.states, &State::is_final))
    notes.emplace_back("final states are left out");
  if ((is_unfolded || format != "json") && automaton->has_requirements()) {
    notes.emplace_back("requirements are left out");
  }
  return notes;
}

std::string write_model(const Model& model, const std::string& format) {
  if (format == "json") return write_json_model_file(model);
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model)) {
    return format == "pnml" ? write_pnml(net->drawing()) : write_grml(net->drawing());
  }
  const auto& automaton = dynamic_cast<const Automaton&>(model);
  if (format == "pnml") return write_pnml(state_machine_net(automaton));
  if (format == "grml") return write_grml(automaton);
  return format == "aut" ? write_aut(automaton) : write_dot(automaton);
}

}  // namespace sogtest
