#include <fmt/core.h>

#include "explore/schedule_file.h"
#include "exports/ttcn3_pattern.h"
#include "mutation/mutants.h"
#include "report/junit.h"
#include "report/merge.h"
#include "report/mutation_html.h"
#include "samples.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/text.h"
#include "targets.h"

namespace sogtest::fuzz {
namespace {

/// Each response meets each other, as it does when outputs are told apart.
void use_expectations(const Bindings& bindings) {
  for (const auto& entry : bindings.labels) {
    if (!entry.second.expects_lines()) continue;
    for (const Expectation& item : entry.second.response->items) {
      Variables captured;
      item.matches("+OK", bindings.fresh, captured);
      item.describe(captured);
      item.may_overlap(entry.second.response->items.front());
    }
  }
}

}  // namespace

void suite(const std::string& input) {
  const std::string written = write_suite(read_suite({"input.json", input}));
  try {
    require(write_suite(read_suite({"written.json", written})) == written, "JSON keeps a suite");
  } catch (const InputError& error) {
    require(false, fmt::format("a suite that was written can be read: {}", error.what()));
  }
}

void bindings(const std::string& input) {
  const Source source{"input.json", input};
  Specification bound = sample_net();
  bound.bindings = read_bindings(JsonFile(source).root(), bound.model->labels(), bound.actions);
  use_expectations(bound.bindings);
  const Wire wire(bound);
  JsonWriter json;
  write_bindings(bound.bindings, json);
}

void pattern(const std::string& input) {
  // Bindings hold only lines of UTF-8.
  const auto text = TextTemplate::parse(input);
  if (!text || valid_utf8_length(input) < input.size() || on_one_line(input) != input) return;
  const Expectation expectation(Expectation::Kind::pattern, *text);
  Variables variables;
  for (const std::string& name : text->names()) variables[name] = "(";
  Variables captured;
  expectation.matches(input, variables, captured);
  expectation.may_overlap(expectation);
  const Ttcn3Pattern translated = ttcn3_pattern(*text, [](const auto& /*name*/) { return "v"; });
  require(translated.groups.size() == expectation.captures().size(), "TTCN-3 keeps each capture");
}

void results(const std::string& input) {
  static const Source source{"sample.json", std::string(samples::net_json)};
  static const Suite sample = read_suite(source);
  static const std::string fingerprint = fingerprint_of(source);
  const MergedRun merged = merge_results(sample, fingerprint, {{"input.json", input}});
  const RerunCommand rerun = std::bind_front(&MergedRun::rerun, &merged);
  junit_xml("sample", *sample.specification.model, merged.run, rerun, merged.left_out);
  describe(*sample.specification.model, merged.run, rerun);
  failed_tests({"input.json", input}, sample);
}

void operators(const std::string& input) {
  constexpr std::size_t mutants = 8;
  static const Suite on_net{sample_net()};
  static const Suite on_automaton{sample_automaton()};
  Budget budget({.seconds = 0.1});
  const auto subject = input.size() % 2 == 0 ? mutation::net_subject(on_net)
                                             : mutation::automaton_subject(on_automaton, budget);
  const auto read = mutation::read_operators({"input.wodel", input}, subject->objects(), 1);
  mutation::Population population;
  mutation::breed(*subject, read, mutants, 1, budget, population);
  for (const mutation::Mutant& mutant : population.mutants) {
    subject->describe(mutant.patch);
    subject->build(mutant.patch);
  }
}

void score(const std::string& input) {
  mutation_section({"input.json", input}, "");
}

void cluster(const std::string& input) {
  exploration::read_cluster({"input.json", input});
}

void schedule(const std::string& input) {
  static const auto sample =
      exploration::read_cluster({"sample.json", std::string(samples::cluster_json)});
  exploration::Values values;
  write_schedule(sample, values, read_schedule(sample, values, {"input.json", input}), "");
}

}  // namespace sogtest::fuzz
