#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "formats/json_model.h"
#include "suite/suite_json.h"
#include "support/text.h"

namespace sogtest {
namespace {

void check_format(const JsonValue& root) {
  const auto format = root.find("format");
  if (!format || format->string() != "sogtest-suite") root.fail("this is not a sogtest suite");
  if (const JsonValue version = root["version"]; version.count() != suite_format_version) {
    version.fail(fmt::format("this release reads suites of version {}, not {}; upgrade sogtest",
                             suite_format_version, version.count()));
  }
}

PlanOptions read_options(const JsonValue& object, const JsonValue& criterion) {
  const auto list = [&](const char* key) {
    const auto items = object.find(key);
    return items ? items->strings() : std::vector<std::string>();
  };
  const std::string& method = object["method"].string();
  if (method != "auto" && method != "sog") object["method"].fail("expected auto or sog");
  const auto extra_states = object.find("extra_states");
  const auto max_length = object.find("max_length");
  return {.method = method == "sog" ? Method::sog : Method::automatic,
          .observe = list("observe"),
          .target = list("target"),
          .exclude = list("exclude"),
          .avoid = list("avoid"),
          .reach = list("reach"),
          .reset_cost = object["reset_cost"].count(INT32_MAX),
          .max_length = max_length ? std::optional<std::size_t>(max_length->count()) : std::nullopt,
          .effort = object["effort"].count(),
          .seed = static_cast<std::uint64_t>(object["seed"].count()),
          .criterion = static_cast<Criterion>(criterion.one_of(criterion_names)),
          .extra_states = extra_states ? static_cast<std::size_t>(extra_states->count()) : 0};
}

Coverage read_coverage(const JsonValue& object) {
  Coverage coverage{.criterion = object["criterion"].string(),
                    .covered = static_cast<std::size_t>(object["covered"].count()),
                    .unknown = object["unknown"].strings(),
                    .limits = object["limits"].strings()};
  if (const auto bound = object.find("max_states")) coverage.max_states = bound->count();
  for (const JsonValue& dead : object["dead"].items()) {
    coverage.dead.push_back({dead["id"].string(), dead["proof"].string(), dead["reason"].string()});
  }
  return coverage;
}

Action read_action(const JsonValue& object) {
  const auto message = [&](const char* key) -> std::optional<std::string> {
    const auto value = object.find(key);
    if (!value) return std::nullopt;
    if (value->string().find_first_of("\r\n") != std::string::npos) {
      value->fail("a message cannot hold a line break");
    }
    return value->string();
  };
  const auto quiet = object.find("quiet");
  Action action{message("send"), message("expect"), quiet && quiet->boolean()};
  if (action.quiet && (action.send || action.expect)) object.fail("quiet must stand alone");
  return action;
}

Specification read_specification(const JsonValue& object) {
  Specification specification{read_json_model(object), {}};
  std::unordered_map<std::string_view, Action> by_label;
  for (const JsonValue& entry : object["actions"].items()) {
    by_label[entry["label"].string()] = read_action(entry);
  }
  const Labels& labels = specification.model->labels();
  for (const LabelId label : labels.ids()) {
    const auto entry = by_label.find(labels[label]);
    if (entry == by_label.end()) object["actions"].fail("no action for " + quote(labels[label]));
    specification.actions.add(std::move(entry->second));
  }
  return specification;
}

/// Replay follows the path, so steps that were edited apart from it must not pass unnoticed.
void check_steps(const JsonValue& list, const std::vector<Step>& expected) {
  const std::vector<JsonValue> steps = list.items();
  for (std::size_t i = 0; i < std::min(steps.size(), expected.size()); ++i) {
    const Action step = read_action(steps[i]);
    const bool fits = expected[i].kind == Step::Kind::quiet ? step.quiet
                      : expected[i].kind == Step::Kind::send
                          ? step.send == expected[i].message && !step.expect
                          : step.expect == expected[i].message && !step.send;
    if (!fits) steps[i].fail("this step is not the one that the test's path gives");
  }
  if (steps.size() != expected.size()) {
    list.fail(fmt::format("the path gives {} steps, not {}", expected.size(), steps.size()));
  }
}

void read_tests(const JsonValue& list, Suite& suite) {
  const Model& model = *suite.specification.model;
  std::unordered_map<std::string_view, TransitionId> by_id;
  for (const TransitionId transition : model.transitions())
    by_id[model.id(transition)] = transition;
  const auto execution = model.start();
  std::unordered_set<std::string_view> test_ids;
  for (const JsonValue& test : list.items()) {
    if (!test_ids.insert(test["id"].string()).second) test["id"].fail("this id is used twice");
    const std::vector<JsonValue> ids = test["path"].items();
    Path path;
    for (const JsonValue& id : ids) {
      const auto entry = by_id.find(id.string());
      if (entry == by_id.end()) id.fail("the model has no transition " + quote(id.string()));
      path.push_back(entry->second);
    }
    if (const auto step = first_blocked_step(*execution, path)) {
      ids[*step].fail(quote(ids[*step].string()) + " cannot fire here");
    }
    check_steps(test["steps"], steps_of(suite.specification, path));
    suite.test_ids.push_back(test["id"].string());
    suite.plan.paths.push_back(std::move(path));
  }
}

}  // namespace

Suite read_suite(const Source& source) {
  const JsonFile file(source);
  const JsonValue root = file.root();
  check_format(root);
  Suite suite{.specification = read_specification(root["model"]),
              .options = read_options(root["options"], root["coverage"]["criterion"]),
              .plan = {.coverage = read_coverage(root["coverage"]),
                       .lower_bound = root["cost"]["lower_bound"].count()}};
  read_tests(root["tests"], suite);
  return suite;
}

}  // namespace sogtest
