#include "conformance/replay.h"

#include <filesystem>

#include "adapters/tcp.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "report/junit.h"
#include "report/terminal.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/files.h"

namespace sogtest {
namespace {

std::string json_summary(const RunResult& run) {
  JsonWriter json;
  json.open_object().key("passed").number(run.count(Verdict::pass));
  json.key("failed").number(run.count(Verdict::fail));
  json.key("inconclusive").number(run.count(Verdict::inconclusive));
  json.key("not_run").number(run.count(Verdict::not_run)).key("tests").open_list();
  for (const TestResult& test : run.tests) {
    json.open_object(JsonWriter::Layout::one_line).key("id").string(test.id);
    json.key("verdict").string(name_of(test.verdict));
    if (test.verdict != Verdict::pass) json.key("reason").string(test.reason);
    json.close();
  }
  json.close().close();
  return std::move(json).finish();
}

}  // namespace

ExitCode replay_command(CommandLine& line) {
  std::string suite_path;
  std::string peer;
  std::optional<std::string> junit_path;
  double timeout = std::chrono::duration<double>(ReplayOptions().timeout).count();
  bool as_json = false;
  line.operand("SUITE", suite_path);
  line.required("connect", "HOST:PORT", peer, "Where the system under test listens");
  line.seconds("timeout", timeout, "How long the system may take to answer");
  line.text("junit", "FILE", junit_path, "Write the verdicts as JUnit XML");
  add_json_option(line, as_json);
  line.parse();
  check_output(junit_path, suite_path);
  const Address address = Address::parse(peer);
  const ReplayOptions options{std::chrono::round<Duration>(std::chrono::duration<double>(timeout))};

  const Suite suite = read_suite(Source::load(suite_path));
  const RunResult run = replay(
      suite, [&] { return connect_tcp(address, options.timeout); }, options,
      [&](const TestResult& test) {
        if (!as_json) print(describe(test));
      });
  if (junit_path)
    replace_file(*junit_path, junit_xml(std::filesystem::path(suite_path).stem(), run));
  print(as_json ? json_summary(run) : describe(run));

  if (run.count(Verdict::fail) > 0) return ExitCode::answer_is_no;
  if (run.count(Verdict::not_run) > 0) throw EnvironmentError(run.tests.back().reason);
  return run.count(Verdict::inconclusive) > 0 ? ExitCode::incomplete : ExitCode::done;
}

}  // namespace sogtest
