#include "conformance/online.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/system_options.h"
#include "report/verdicts.h"
#include "suite/suite_json.h"
#include "support/files.h"

namespace sogtest {

ExitCode online_command(CommandLine& line) {
  OnlineOptions options;
  std::string strategy;
  std::optional<std::string> output;
  bool as_json = false;
  SystemOptions system_options(line);
  line.number("steps", "N", options.steps, 1, INT64_MAX,
              "Stop after this many steps (default 1000, unless --time-limit is given)");
  line.seconds("time-limit", options.seconds, "Stop after this long");
  line.number("until-coverage", "PERCENT", options.coverage, 1, 100,
              "Stop once this share of the transitions is proved");
  line.choice("strategy", {"steer", "random"}, strategy,
              "Head for transitions that have not fired, or walk at random");
  add_seed_option(line, options.seed);
  line.text("output,o", "FILE", output, "Save a failure here (default failure-ID.json)");
  ModelOptions model(line);
  model.offer_bindings(line);
  add_json_option(line, as_json);
  line.parse();
  model.check_output(output);
  static_cast<TestingOptions&>(options) = system_options.testing();
  options.walks_at_random = strategy == "random";

  const Specification specification = model.load();
  const std::size_t default_steps =
      options.coverage ? 1000 + 100 * specification.model->transition_count() : 1000;
  if (!options.steps && !options.seconds) options.steps = default_steps;
  const auto system = system_options.open(specification.bindings);
  const OnlineResult result =
      test_online(specification, std::bind_front(&System::open, system.get()), options);

  JsonWriter json;
  write_json(*specification.model, result, json.open_object().key("seed").number(options.seed));
  std::string text = describe(*specification.model, result, options.seed);
  if (result.reproduction) {
    const std::string path =
        output.value_or(fmt::format("failure-{}.json", result.reproduction->tests.front().id));
    replace_file(path, write_suite(*result.reproduction));
    json.key("suite").string(path);
    text += fmt::format("Rerun: {}\n", system_options.replay_command(path));
  }
  print(as_json ? std::move(json.close()).finish() : text);
  if (result.verdict == Verdict::fail) return ExitCode::answer_is_no;
  return result.verdict == Verdict::pass ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace sogtest
