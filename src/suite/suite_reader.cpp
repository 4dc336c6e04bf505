#include <unordered_map>
#include <unordered_set>

#include "formats/json_model.h"
#include "plan/option_limits.h"
#include "suite/steps.h"
#include "suite/suite_json.h"
#include "support/text.h"

namespace sogtest {
namespace {

constexpr JsonFormat suite_format{"sogtest-suite", suite_format_version, "suites",
                                  "this is not a sogtest suite"};

PlanOptions read_options(const JsonValue& object, const JsonValue& criterion) {
  const auto list = [&](const char* key) {
    const auto items = object.find(key);
    return items ? items->strings() : std::vector<std::string>();
  };
  const auto size = [&](const char* key, std::int64_t max) {
    const auto value = object.find(key);
    return value ? std::optional<std::size_t>(value->count(max)) : std::nullopt;
  };
  return {.method = static_cast<Method>(object["method"].one_of(method_names)),
          .observe = list("observe"),
          .target = list("target"),
          .exclude = list("exclude"),
          .avoid = list("avoid"),
          .reach = list("reach"),
          .reset_cost = object["reset_cost"].count(option_limits::reset_cost),
          .max_length = size("max_length", option_limits::max_length),
          .effort = object["effort"].count(option_limits::effort),
          .seed = static_cast<std::uint64_t>(object["seed"].count()),
          .criterion = static_cast<Criterion>(criterion.one_of(criterion_names)),
          .extra_states = size("extra_states", option_limits::extra_states).value_or(0),
          .min_tests = size("min_tests", option_limits::min_tests).value_or(1)};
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
  Specification specification{.model = read_json_model(object), .reading = read_reading(object)};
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
  if (const auto bindings = object.find("bindings"))
    specification.bindings = read_bindings(*bindings, labels, specification.actions);
  return specification;
}

bool is_step(const JsonValue& object, const Step& step, const Bindings& bindings) {
  const StepKeys keys = keys_of(step.kind);
  const auto flag = keys.flag != nullptr ? object.find(keys.flag) : std::nullopt;
  if (keys.flag != nullptr && !(flag && flag->boolean())) return false;
  if (keys.text == nullptr) return true;
  const auto text = object.find(keys.text);
  return text && text->string() == step.text &&
         (bindings.channel_count() == 1 ||
          object.text_of("connection") == bindings.connections[step.channel]);
}

/// Reads the values of the test's parameters. Replay follows the path, so steps that were edited
/// apart from it must not pass unnoticed.
void read_steps(const JsonValue& list, const Wire& wire, Test& test) {
  const std::vector<JsonValue> steps = list.items();
  auto step = steps.begin();
  const auto current = [&] {
    if (step == steps.end()) list.fail("the path gives more steps than these");
    return *step;
  };
  StepLister lister(wire);
  for (std::size_t position = 0; position < test.path.size(); ++position) {
    Variables* values = nullptr;
    for (const std::string& name : parameters_of(wire[test.path[position]], wire.bindings())) {
      values = &test.arguments[position];
      (*values)[name] = current()["values"][name.c_str()].string();
    }
    for (const Step& expected : lister.next(test.path[position], values)) {
      if (!is_step(current(), expected, wire.bindings()))
        step->fail("this step is not the one that the test's path gives");
      ++step;
    }
  }
  if (step != steps.end()) step->fail("the path ends before this step");
}

/// Replay takes the answer from the model, so an edited one must not pass unnoticed.
void read_word(const JsonValue& object, const Specification& specification, Test& test) {
  const Language language(specification);
  const Symbols word = object["word"].strings();
  if (object["accepted"].boolean() != language.accepts(word))
    object["accepted"].fail("the model says otherwise of this word");
  const auto question = object.find("question");
  if (!question) {
    if (word != word_of(specification, test.path))
      object["word"].fail("this is not the word that the test's path gives");
    return;
  }
  if (!test.path.empty()) question->fail("a test with a question must have an empty path");
  if (read_action(*question) != language.question(word))
    question->fail("this is not the question that the test's word gives");
  test.question = word;
}

void read_tests(const JsonValue& list, Suite& suite) {
  const Model& model = *suite.specification.model;
  const auto by_id = transitions_by_id(model);
  const auto execution = model.start();
  const Wire wire(suite.specification);
  const bool has_words = reads_words(suite.specification);
  std::unordered_set<std::string_view> test_ids;
  for (const JsonValue& test : list.items()) {
    if (test["id"].string().empty()) test["id"].fail("an id cannot be empty");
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
    read_steps(test["steps"], wire,
               suite.tests.emplace_back(Test{test["id"].string(), std::move(path)}));
    if (const auto extra = test.find("extra")) suite.tests.back().is_extra = extra->boolean();
    if (!test.find("word") && !test.find("question")) continue;
    if (!has_words) test.fail("only the tests of a finite automaton have words");
    read_word(test, suite.specification, suite.tests.back());
  }
}

}  // namespace

Suite read_suite(const Source& source) {
  const JsonFile file(source);
  const JsonValue root = file.root();
  suite_format.check(root);
  Suite suite{.specification = read_specification(root["model"]),
              .options = read_options(root["options"], root["coverage"]["criterion"]),
              .coverage = read_coverage(root["coverage"]),
              .lower_bound = root["cost"]["lower_bound"].count()};
  read_tests(root["tests"], suite);
  return suite;
}

}  // namespace sogtest
