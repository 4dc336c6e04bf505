#include "conformance/replay.h"

#include <filesystem>

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/shard.h"
#include "cli/system_options.h"
#include "plan/selection.h"
#include "report/junit.h"
#include "report/results_file.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"
#include "upkeep/touched.h"

namespace sogtest {
namespace {

/// The options that say which tests run.
class Choice {
 public:
  explicit Choice(CommandLine& line) {
    line.text("shard", "I/N", shard_, "Run part I of N balanced parts");
    line.repeated("only", "ID", only_, "Run just this test");
    line.text("changed-since", "OLD_SUITE", old_suite_,
              "Run the tests that the edit since this version of the suite touched");
    line.repeated("rerun-failed", "RESULTS", earlier_results_,
                  "Run the tests that failed in these results, or had no verdict");
  }

  Shard shard() const { return shard_ ? parse_shard(*shard_) : Shard(); }
  bool is_partial() const { return !only_.empty() || old_suite_ || !earlier_results_.empty(); }
  const std::optional<std::string>& old_suite() const { return old_suite_; }

  /// Those of the shard that any of the other options asks for.
  std::vector<std::size_t> tests_of(const Suite& suite) const {
    std::vector<std::size_t> tests = shard_of(suite, shard().index, shard().count);
    if (!is_partial()) return tests;
    std::vector<bool> is_chosen(suite.tests.size());
    if (old_suite_) is_chosen = touched_tests(read_suite(load_suite(*old_suite_)), suite);
    for (const std::string& path : earlier_results_) {
      const std::vector<bool> has_failed = failed_tests(Source::load(path), suite);
      for (const std::size_t test : tests) is_chosen[test] = is_chosen[test] || has_failed[test];
    }
    for (const std::string& id : only_) {
      const auto test = std::ranges::find(suite.tests, id, &Test::id);
      if (test == suite.tests.end()) throw InputError("--only: the suite has no test " + quote(id));
      is_chosen[test - suite.tests.begin()] = true;
    }
    std::erase_if(tests, [&](std::size_t test) { return !is_chosen[test]; });
    return tests;
  }

 private:
  std::optional<std::string> shard_;
  std::vector<std::string> only_;
  std::optional<std::string> old_suite_;
  std::vector<std::string> earlier_results_;
};

ExitCode exit_code_of(const RunResult& run) {
  if (run.count(Verdict::fail) > 0) return ExitCode::answer_is_no;
  const auto not_run = std::ranges::find(run.tests, Verdict::not_run, &TestResult::verdict);
  if (not_run != run.tests.end()) throw EnvironmentError(not_run->reason);
  return run.count(Verdict::inconclusive) > 0 ? ExitCode::incomplete : ExitCode::done;
}

std::string listing(const Suite& suite, const std::vector<std::size_t>& tests, bool as_json) {
  std::vector<std::string> ids;
  for (const std::size_t test : tests) ids.push_back(suite.tests[test].id);
  if (!as_json) return ids.empty() ? "" : fmt::format("{}\n", fmt::join(ids, "\n"));
  JsonWriter json;
  return std::move(json.open_object().key("tests").strings(ids).close()).finish();
}

}  // namespace

ExitCode replay_command(CommandLine& line) {
  std::string suite_path;
  std::optional<std::string> junit_path;
  std::optional<std::string> results_path;
  std::vector<std::string> known;
  ReplayOptions options;
  bool only_lists = false;
  bool as_json = false;
  line.operand("SUITE", suite_path);
  SystemOptions system_options(line);
  line.number("jobs", "N", options.jobs, 1, 256, "Run this many tests side by side");
  Choice choice(line);
  line.flag("list", only_lists, "Print the ids of the chosen tests, and run nothing");
  line.repeated("known", "PATTERN", known, "Report failures at these transitions apart, as known");
  line.number("max-failures", "N", options.max_failures, 1, INT32_MAX,
              "Give a test up after this many failures");
  line.text("junit", "FILE", junit_path, "Write the verdicts as JUnit XML");
  line.text("results", "FILE", results_path, "Write the results as JSON, for 'sogtest report'");
  add_json_option(line, as_json);
  line.parse();
  check_outputs({junit_path, results_path}, {suite_path, choice.old_suite().value_or(suite_path)});

  Results results{.shard = choice.shard().index,
                  .shard_count = choice.shard().count,
                  .is_partial = choice.is_partial()};
  const Suite suite = [&] {
    const Source source = load_suite(suite_path);
    if (as_json || results_path) results.fingerprint = fingerprint_of(source);
    return read_suite(source);
  }();
  const Model& model = *suite.specification.model;
  static_cast<TestingOptions&>(options) = system_options.testing();
  options.tests = choice.tests_of(suite);
  if (only_lists) {
    print(listing(suite, options.tests, as_json));
    return ExitCode::done;
  }
  options.known_failures = select_transitions(model, "--known", known);
  const auto system = system_options.open(suite.specification.bindings);
  results.run = replay(suite, std::bind_front(&System::open, system.get()), options,
                       [&](const TestResult& test) {
                         if (!as_json)
                           print(fmt::format("test {}: {}\n", test.id, name_of(test.verdict)));
                       });

  std::string command = system_options.replay_command(suite_path);
  for (const std::string& pattern : known) command += " --known " + shell_word(pattern);
  const RerunCommand rerun = [&](const std::string& id) {
    return command + " --only " + shell_word(id);
  };
  if (results_path) replace_file(*results_path, write_results(model, results, rerun));
  if (junit_path) {
    const std::string name = std::filesystem::path(suite_path).stem();
    replace_file(*junit_path, junit_xml(name, model, results.run, rerun));
  }
  print(as_json ? write_results(model, results, rerun) : describe(model, results.run, rerun));
  return exit_code_of(results.run);
}

}  // namespace sogtest
