#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "formats/formalism_check.h"
#include "formats/javascript.h"
#include "formats/read_model.h"
#include "formats/write_model.h"
#include "plan/condition.h"
#include "samples.h"
#include "support/errors.h"
#include "targets.h"

namespace sogtest::fuzz {
namespace {

Specification specification_of(const Source& source) {
  Specification specification{.model = read_model(source)};
  specification.actions = read_actions(specification.model->labels());
  return specification;
}

void walk(const Model& model) {
  constexpr std::size_t steps = 20;
  const auto run = model.start();
  for (std::size_t step = 0; step < steps; ++step) {
    const auto enabled = run->enabled();
    if (enabled.empty()) return;
    run->fire(enabled[step % enabled.size()]);
  }
}

/// Every suite holds its model as JSON, so no model may be lost on that way.
void check_round_trip(const Model& model) {
  const Source written{"written.json", write_model(model, "json")};
  try {
    require(write_model(*read_model(written), "json") == written.bytes, "JSON keeps a model");
  } catch (const InputError& error) {
    require(false, fmt::format("a model that was written can be read: {}", error.what()));
  }
}

}  // namespace

const Specification& sample_net() {
  static const Specification net =
      specification_of({"sample.net", std::string(samples::transactions_net)});
  return net;
}

const Specification& sample_automaton() {
  static const Specification automaton =
      specification_of({"sample.dot", std::string(samples::words_dot)});
  return automaton;
}

void model(const std::string& file_name, const std::string& input) {
  const auto read = read_model({file_name, input}, {.untimed = input.size() % 2 == 0});
  check_round_trip(*read);
  walk(*read);
  read_actions(read->labels());
  for (const char* const format : {"dot", "aut", "pnml", "grml"}) {
    if (!needs_unfolding(*read, format)) write_model(*read, format);
  }
}

void script(const std::string& input) {
  ScriptCompiler compiler;
  try {
    const Script compiled =
        input.size() % 2 == 0 ? compiler.guard(input, "") : compiler.action(input, "");
    Values variables(compiler.variables().size(), integer_value(3));
    compiled.run(variables);
  } catch (const ModelFault&) {
    // The model's reader would add the line.
  }
}

void formalism(const std::string& input) {
  // An include names a file to read, and NUL bytes could hide one in UTF-16.
  if (input.find("include") != std::string::npos || input.find('\0') != std::string::npos) return;
  const auto path = std::filesystem::temp_directory_path() / fmt::format("fuzz-{}.fml", getpid());
  std::ofstream(path, std::ios::binary) << input;
  check_formalism({"sample.grml", std::string(samples::words_grml)}, path, {});
}

void condition(const std::string& input) {
  parse_condition(dynamic_cast<const PetriNet&>(*sample_net().model), input);
}

}  // namespace sogtest::fuzz
