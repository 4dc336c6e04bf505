#include "conformance/replay.h"

#include <filesystem>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/shard.h"
#include "cli/system_options.h"
#include "plan/selection.h"
#include "report/junit.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::vector<std::size_t> chosen_tests(const Suite& suite, const Shard& shard,
                                      const std::vector<std::string>& only) {
  for (const std::string& id : only) {
    if (std::ranges::find(suite.tests, id, &Test::id) == suite.tests.end())
      throw InputError("--only: the suite has no test " + quote(id));
  }
  std::vector<std::size_t> tests = shard_of(suite, shard.index, shard.count);
  std::erase_if(tests, [&](std::size_t test) {
    return !only.empty() && std::ranges::find(only, suite.tests[test].id) == only.end();
  });
  return tests;
}

std::string json_summary(const Model& model, const RunResult& run) {
  JsonWriter json;
  write_json(model, run, json.open_object());
  return std::move(json.close()).finish();
}

}  // namespace

ExitCode replay_command(CommandLine& line) {
  std::string suite_path;
  std::optional<std::string> junit_path;
  std::optional<std::string> shard;
  std::vector<std::string> only;
  std::vector<std::string> known;
  ReplayOptions options;
  bool as_json = false;
  line.operand("SUITE", suite_path);
  SystemOptions system_options(line);
  line.number("jobs", "N", options.jobs, 1, 256, "Run this many tests side by side");
  line.text("shard", "I/N", shard, "Run part I of N balanced parts");
  line.repeated("only", "ID", only, "Run just this test");
  line.repeated("known", "PATTERN", known, "Report failures at these transitions apart, as known");
  line.number("max-failures", "N", options.max_failures, 1, INT32_MAX,
              "Give a test up after this many failures");
  line.text("junit", "FILE", junit_path, "Write the verdicts as JUnit XML");
  add_json_option(line, as_json);
  line.parse();
  check_output(junit_path, suite_path);

  const Suite suite = read_suite(Source::load(suite_path));
  const Model& model = *suite.specification.model;
  static_cast<TestingOptions&>(options) = system_options.testing();
  options.tests = chosen_tests(suite, shard ? parse_shard(*shard) : Shard(), only);
  options.known_failures = select_transitions(model, "--known", known);
  const auto system = system_options.open(suite.specification.bindings);
  const RunResult run = replay(
      suite, std::bind_front(&System::open, system.get()), options, [&](const TestResult& test) {
        if (!as_json) print(fmt::format("test {}: {}\n", test.id, name_of(test.verdict)));
      });

  const RerunCommand rerun = [&](const std::string& id) {
    std::string command = system_options.replay_command(suite_path);
    for (const std::string& pattern : known) command += " --known " + shell_word(pattern);
    return command + " --only " + shell_word(id);
  };
  if (junit_path)
    replace_file(*junit_path,
                 junit_xml(std::filesystem::path(suite_path).stem(), model, run, rerun));
  print(as_json ? json_summary(model, run) : describe(model, run, rerun));

  if (run.count(Verdict::fail) > 0) return ExitCode::answer_is_no;
  const auto not_run = std::ranges::find(run.tests, Verdict::not_run, &TestResult::verdict);
  if (not_run != run.tests.end()) throw EnvironmentError(not_run->reason);
  return run.count(Verdict::inconclusive) > 0 ? ExitCode::incomplete : ExitCode::done;
}

}  // namespace sogtest
