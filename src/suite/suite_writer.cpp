#include "formats/json_model.h"
#include "suite/suite_json.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

void write_options(const PlanOptions& options, JsonWriter& json) {
  json.key("options").open_object();
  json.key("method").string(options.method == Method::sog ? "sog" : "auto");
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
  json.key("effort").number(options.effort).key("seed").number(options.seed).close();
}

void write_specification(const Specification& specification, JsonWriter& json) {
  json.key("model").open_object();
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
  json.close().close();
}

void write_test(const Suite& suite, std::size_t test, JsonWriter& json) {
  const Path& path = suite.plan.paths[test];
  json.open_object().key("id").string(suite.test_ids[test]).key("path").open_list();
  for (const TransitionId transition : path) json.string(suite.specification.model->id(transition));
  json.close().key("steps").open_list();
  for (const Step& step : steps_of(suite.specification, path)) {
    json.open_object(Layout::one_line);
    if (step.kind == Step::Kind::quiet) {
      json.key("quiet").boolean(true);
    } else {
      json.key(step.kind == Step::Kind::send ? "send" : "expect").string(step.message);
    }
    json.close();
  }
  json.close().close();
}

}  // namespace

void write_coverage_and_cost(const Suite& suite, JsonWriter& json) {
  const Coverage& coverage = suite.plan.coverage;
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
  json.key("lower_bound").number(suite.plan.lower_bound);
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
  for (std::size_t test = 0; test < suite.test_ids.size(); ++test) write_test(suite, test, json);
  json.close().close();
  return std::move(json).finish();
}

}  // namespace sogtest
