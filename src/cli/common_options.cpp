#include "cli/common_options.h"

#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "formats/read_model.h"
#include "support/errors.h"
#include "support/files.h"

namespace sogtest {
namespace {

void bind(Specification& specification, const Source& bindings) {
  specification.bindings = read_bindings(JsonFile(bindings).root(), specification.model->labels(),
                                         specification.actions);
}

void bind_file(Specification& specification, const std::string& path) {
  bind(specification, Source::load(path));
  for (const std::string& warning : specification.bindings.warnings)
    fmt::print(stderr, "warning: {}: {}\n", path, warning);
}

void bind_like(Specification& specification, const Specification& earlier) {
  JsonWriter json;
  write_bindings(earlier.bindings, json);
  try {
    bind(specification, {"model.bindings", std::move(json).finish()});
  } catch (const InputError& error) {
    throw Misfit(fmt::format(
        "the suite's bindings no longer fit, so give new ones with --bindings: {}", error.what()));
  }
}

bool looks_like_suite(const Source& source) {
  return source.bytes.find("sogtest-suite") != std::string::npos;
}

void refuse_model(const Source& suite) {
  if (is_named_as_model(suite.name) && !looks_like_suite(suite))
    suite.fail(0, "a suite is needed here, not a model; 'sogtest generate' writes one");
}

}  // namespace

ModelOptions::ModelOptions(CommandLine& line, Overrides overrides) {
  line.operand("MODEL", path_);
  line.flag("untimed", reading_.file.untimed,
            "Read a net without its time, priorities and data guards");
  line.text("net", "ID", reading_.file.net, "Which net to read, of several in a PNML file");
  line.text("initial", "STATE", reading_.file.initial, "An automaton's initial state");
  line.choice("labels", label_style_names, reading_.file.labels,
              "Read a/x as a Mealy step, ?a and !x by their marks, or every label as a call");
  if (overrides == Overrides::none) return;
  line.repeated("inputs", "PATTERN", reading_.inputs, "Read these labels as inputs");
  line.repeated("outputs", "PATTERN", reading_.outputs, "Read these labels as outputs");
  line.repeated("internal", "PATTERN", reading_.internal, "Read these labels as internal");
}

Specification ModelOptions::load() const {
  return specify(read_model(Source::load(path_), reading_.file));
}

Specification ModelOptions::specify(std::shared_ptr<const Model> model) const {
  Actions actions = reading_.actions_of(model->labels());
  Specification specification{std::move(model), std::move(actions), {}, reading_};
  if (bindings_path_) bind_file(specification, *bindings_path_);
  return specification;
}

Specification ModelOptions::load_like(const Specification& earlier) const {
  const Reading reading = reading_.or_else(earlier.reading);
  if (reading_.is_default() && reading.actions_of(earlier.model->labels()) != earlier.actions) {
    throw InputError(
        "the suite does not record how its labels were read; give --inputs, --outputs, "
        "--internal and --labels as when it was generated");
  }
  Specification today{.model = read_model(Source::load(path_), reading.file), .reading = reading};
  try {
    today.actions = reading.actions_of(today.model->labels());
  } catch (const InputError& error) {
    if (!reading_.is_default()) throw;
    throw Misfit(fmt::format("the suite's model.read_with no longer fits: {}", error.what()));
  }
  if (bindings_path_) {
    bind_file(today, *bindings_path_);
  } else {
    bind_like(today, earlier);
  }
  return today;
}

Source ModelOptions::load_suite(const std::string& path) const {
  Source source = Source::load(path);
  std::error_code absent;
  if (!looks_like_suite(source) && std::filesystem::is_regular_file(path_, absent) &&
      looks_like_suite(Source::load(path_))) {
    throw InputError(fmt::format("the order is MODEL SUITE, so put {} before {}", path, path_));
  }
  refuse_model(source);
  return source;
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

Source load_suite(const std::string& path) {
  Source source = Source::load(path);
  refuse_model(source);
  return source;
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

void check_outputs(const std::vector<std::optional<std::string>>& outputs,
                   const std::vector<std::string>& inputs) {
  namespace fs = std::filesystem;
  std::set<fs::path> taken;
  for (const std::optional<std::string>& output : outputs) {
    for (const std::string& input : inputs) check_output(output, input);
    std::error_code is_a_pipe;  // Which has no canonical name, and can take any number of outputs.
    const fs::path file = output ? fs::weakly_canonical(fs::absolute(*output), is_a_pipe) : "";
    if (!file.empty() && !taken.insert(file).second)
      throw InputError(fmt::format("cannot write {}: it is named for two outputs", *output));
  }
}

void write_result(const std::optional<std::string>& output, std::string_view text) {
  if (output) {
    replace_file(*output, text);
  } else {
    print(text);
  }
}

}  // namespace sogtest
