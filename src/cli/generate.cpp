#include <iostream>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/suite_output.h"
#include "plan/option_limits.h"
#include "report/terminal.h"
#include "suite/planning.h"
#include "suite/questions.h"
#include "suite/suite_json.h"
#include "support/files.h"

namespace sogtest {
namespace {

void add_plan_options(CommandLine& line, PlanOptions& options) {
  add_observe_option(line, options.observe);
  line.repeated("target", "PATTERN", options.target, "Cover only these targets");
  line.repeated("exclude", "PATTERN", options.exclude,
                "Do not aim at these; tests may still fire them");
  line.repeated("avoid", "PATTERN", options.avoid, "Never fire these transitions");
  line.repeated(
      "reach", "CONDITION", options.reach,
      "Aim at a marking, such as 'p >= 2 and not q', an automaton's state, or a 'deadlock'");
  line.number("reset-cost", "N", options.reset_cost, 0, option_limits::reset_cost,
              "What starting a test costs, in steps");
  line.number("max-length", "N", options.max_length, 1, option_limits::max_length,
              "The most steps in one test");
  line.number("min-tests", "N", options.min_tests, 1, option_limits::min_tests,
              "Cut long tests up until there are this many");
  line.number("effort", "N", options.effort, 0, option_limits::effort,
              "Work spent on shortening the suite");
  add_seed_option(line, options.seed);
}

std::string json_summary(const Suite& suite, const SuiteOutput& output) {
  JsonWriter json;
  json.open_object().key("labels").string(describe(suite.specification.actions));
  json.key("tests").number(suite.tests.size());
  json.key("steps").number(suite.length());
  write_coverage_and_cost(suite, json);
  output.write_summary(json);
  json.close();
  return std::move(json).finish();
}

}  // namespace

ExitCode generate_command(CommandLine& line) {
  std::optional<Method> method;
  std::optional<Criterion> criterion;
  PlanOptions options;
  bool asks_words = false;
  bool as_json = false;
  SuiteOutput output(line, "The suite's format (default json)");
  line.choice("method", method_names, method, "sog settles every target by the SOG alone");
  line.choice("coverage", criterion_names, criterion, "What to cover (default transitions)");
  line.number("extra-states", "K", options.extra_states, 0, option_limits::extra_states,
              "For complete: how many more states an implementation may have");
  line.flag("words", asks_words,
            "For a finite automaton: also ask about accepted and rejected words");
  add_plan_options(line, options);
  ModelOptions model(line);
  model.offer_bindings(line);
  LimitOptions limits(line);
  add_json_option(line, as_json);
  line.parse();
  model.check_output(output.file());
  output.prepare(as_json);
  options.criterion = criterion.value_or(options.criterion);
  options.method = method.value_or(options.method);

  const Suite suite = [&] {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    Suite made = generate_suite(model.load(), options, budget);
    if (asks_words) add_questions(made);
    return made;
  }();
  output.write(suite, limits);
  if (as_json) {
    print(json_summary(suite, output));
  } else {
    std::cerr << describe(suite) << output.describe();
  }
  return suite.coverage.is_complete() ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace sogtest
