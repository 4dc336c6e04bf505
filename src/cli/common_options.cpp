#include "cli/common_options.h"

#include <filesystem>

#include <fmt/core.h>

#include "formats/read_model.h"
#include "support/errors.h"
#include "support/files.h"

namespace sogtest {

ModelOptions::ModelOptions(CommandLine& line, Overrides overrides) {
  line.operand("MODEL", path_);
  line.flag("untimed", read_options_.untimed,
            "Read a net without its time, priorities and data guards");
  line.text("net", "ID", read_options_.net, "Which net to read, of several in a PNML file");
  line.text("initial", "STATE", read_options_.initial, "An automaton's initial state");
  line.choice("labels", label_style_names, read_options_.labels,
              "Read a/x as a Mealy step, ?a and !x by their marks, or every label as a call");
  if (overrides == Overrides::none) return;
  line.repeated("inputs", "PATTERN", overrides_.inputs, "Read these labels as inputs");
  line.repeated("outputs", "PATTERN", overrides_.outputs, "Read these labels as outputs");
  line.repeated("internal", "PATTERN", overrides_.internal, "Read these labels as internal");
}

Specification ModelOptions::load() const {
  return specify(read_model(Source::load(path_), read_options_));
}

Specification ModelOptions::specify(std::shared_ptr<const Model> model) const {
  LabelOverrides overrides = overrides_;
  overrides.style = read_options_.labels;
  Actions actions = read_actions(model->labels(), overrides);
  Specification specification{std::move(model), std::move(actions)};
  if (bindings_path_) {
    const Source source = Source::load(*bindings_path_);
    specification.bindings = read_bindings(JsonFile(source).root(), specification.model->labels(),
                                           specification.actions);
  }
  return specification;
}

void ModelOptions::offer_bindings(CommandLine& line) {
  line.text("bindings", "FILE", bindings_path_, "What the labels are in the system's own protocol");
}

void ModelOptions::check_output(const std::optional<std::string>& output) const {
  sogtest::check_output(output, path_);
  if (bindings_path_) sogtest::check_output(output, *bindings_path_);
}

LimitOptions::LimitOptions(CommandLine& line) {
  line.seconds("time-limit", limits_.seconds, "Stop with what was found after this long");
  line.number("memory-limit", "MB", limits_.megabytes, 1, 1'000'000,
              "The most memory that the search may use");
}

Budget LimitOptions::start(ProgressLine& progress) const {
  return Budget(limits_, [&progress](const std::string& stage, double seconds) {
    progress.show(stage, seconds);
  });
}

void add_seed_option(CommandLine& line, std::uint64_t& seed) {
  line.number("seed", "N", seed, 0, INT64_MAX, "Seed of all random choices");
}

void add_observe_option(CommandLine& line, std::vector<std::string>& patterns) {
  line.repeated("observe", "PATTERN", patterns,
                "Observe these transitions in place of the structural set");
}

void add_json_option(CommandLine& line, bool& json) {
  line.flag("json", json, "Print the summary as JSON on standard output");
}

void check_output(const std::optional<std::string>& output, const std::string& input) {
  namespace fs = std::filesystem;
  if (!output) return;
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("cannot write {}: {}", *output, cause));
  };
  if (output->empty()) throw InputError("the name of an output file is empty");
  std::error_code absent;
  if (fs::equivalent(*output, input, absent)) refuse("that would overwrite the input");
  if (fs::is_directory(*output, absent)) refuse("it is a folder");
  if (!fs::is_directory(fs::absolute(*output).parent_path(), absent))
    refuse("its folder does not exist");
}

void write_result(const std::optional<std::string>& output, std::string_view text) {
  if (output) {
    replace_file(*output, text);
  } else {
    print(text);
  }
}

}  // namespace sogtest
