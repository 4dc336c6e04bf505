#include "formats/json_model.h"
#include "suite/steps.h"
#include "suite/suite_json.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

void write_options(const PlanOptions& options, JsonWriter& json) {
  json.key("options").open_object();
  json.key("method").string(method_names.at(index_of(options.method)));
  const auto write_list = [&](std::string_view key, const std::vector<std::string>& items) {
    if (!items.empty()) json.key(key).strings(items, Layout::one_line);
  };
  write_list("observe", options.observe);
  write_list("target", options.target);
  write_list("exclude", options.exclude);
  write_list("avoid", options.avoid);
  write_list("reach", options.reach);
  json.key("reset_cost").number(options.reset_cost);
  if (options.max_length) json.key("max_length").number(*options.max_length);
  if (options.criterion == Criterion::complete)
    json.key("extra_states").number(options.extra_states);
  if (options.min_tests > 1) json.key("min_tests").number(options.min_tests);
  json.key("effort").number(options.effort).key("seed").number(options.seed).close();
}

void write_specification(const Specification& specification, JsonWriter& json) {
  json.key("model").open_object();
  write_reading(specification.reading, json);
  write_json_model(*specification.model, json);
  json.key("actions").open_list();
  for (const LabelId label : specification.actions.ids()) {
    const Action& action = specification.actions[label];
    json.open_object(Layout::one_line).key("label").string(specification.model->labels()[label]);
    if (action.send) json.key("send").string(*action.send);
    if (action.expect) json.key("expect").string(*action.expect);
    if (action.quiet) json.key("quiet").boolean(true);
    json.close();
  }
  json.close();
  const Bindings& bindings = specification.bindings;
  if (bindings.is_given()) write_bindings(bindings, json.key("bindings"));
  json.close();
}

void write_step(const Step& step, const Bindings& bindings, JsonWriter& json) {
  const StepKeys keys = keys_of(step.kind);
  json.open_object(Layout::one_line);
  if (keys.text != nullptr) json.key(keys.text).string(step.text);
  if (keys.flag != nullptr) json.key(keys.flag).boolean(true);
  if (step.is_template) json.key("template").boolean(true);
  if (keys.text != nullptr && bindings.channel_count() > 1)
    json.key("connection").string(bindings.connections[step.channel]);
  if (step.values != nullptr) {
    json.key("values").open_object();
    for (const auto& [name, value] : *step.values) json.key(name).string(value);
    json.close();
  }
  json.close();
}

void write_word(const Specification& specification, const Test& test, JsonWriter& json) {
  const Language language(specification);
  const Symbols word = test.question.value_or(word_of(specification, test.path));
  json.key("word").strings(word, Layout::one_line).key("accepted").boolean(language.accepts(word));
  if (!test.question) return;
  const Action question = language.question(word);
  json.key("question").open_object(Layout::one_line).key("send").string(question.send.value());
  json.key("expect").string(question.expect.value()).close();
}

void write_test(const Wire& wire, const Test& test, bool has_word, JsonWriter& json) {
  json.open_object().key("id").string(test.id);
  if (test.is_extra) json.key("extra").boolean(true);
  if (has_word || test.question) write_word(wire.specification(), test, json);
  json.key("path").open_list();
  for (const TransitionId transition : test.path) json.string(wire.model().id(transition));
  json.close().key("steps").open_list();
  StepLister lister(wire);
  for (std::size_t position = 0; position < test.path.size(); ++position) {
    const auto values = test.arguments.find(position);
    for (const Step& step : lister.next(
             test.path[position], values == test.arguments.end() ? nullptr : &values->second)) {
      write_step(step, wire.bindings(), json);
    }
  }
  json.close().close();
}

}  // namespace

void write_coverage_and_cost(const Suite& suite, JsonWriter& json) {
  const Coverage& coverage = suite.coverage;
  json.key("coverage").open_object().key("criterion").string(coverage.criterion);
  json.key("targets").number(coverage.targets()).key("covered").number(coverage.covered);
  if (coverage.max_states) json.key("max_states").number(*coverage.max_states);
  json.key("dead").open_list();
  for (const DeadTarget& dead : coverage.dead) {
    json.open_object(Layout::one_line).key("id").string(dead.id);
    json.key("proof").string(dead.proof).key("reason").string(dead.reason).close();
  }
  json.close().key("unknown").strings(coverage.unknown);
  json.key("limits").strings(coverage.limits).close();

  json.key("cost").open_object(Layout::one_line).key("total").number(suite.cost());
  json.key("lower_bound").number(suite.lower_bound);
  json.key("optimal").boolean(suite.is_optimal()).close();
}

std::string write_suite(const Suite& suite) {
  JsonWriter json;
  json.open_object().key("format").string("sogtest-suite");
  json.key("version").number(suite_format_version);
  write_options(suite.options, json);
  write_coverage_and_cost(suite, json);
  write_specification(suite.specification, json);
  json.key("tests").open_list();
  const Wire wire(suite.specification);
  const bool has_words = is_finite_automaton(suite.specification);
  for (const Test& test : suite.tests) write_test(wire, test, has_words, json);
  json.close().close();
  return std::move(json).finish();
}

}  // namespace sogtest
