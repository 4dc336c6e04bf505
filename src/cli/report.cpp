#include <filesystem>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "report/junit.h"
#include "report/mutation_html.h"
#include "report/suite_html.h"
#include "report/terminal.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::string json_summary(const Model& model, const MergedRun& merged) {
  JsonWriter json;
  json.open_object().key("shards").number(merged.shard_count);
  json.key("missing_shards").open_list(JsonWriter::Layout::one_line);
  for (const std::size_t shard : merged.missing_shards) json.number(shard);
  json.close().key("left_out").number(merged.left_out.size());
  write_totals(model, merged.run, json);
  return std::move(json.close()).finish();
}

std::string text_summary(const Suite& suite, const MergedRun& merged, const RerunCommand& rerun) {
  if (!merged.has_run()) return describe(suite);
  std::string text = describe(*suite.specification.model, merged.run, rerun);
  if (!merged.left_out.empty())
    text += fmt::format("Not chosen: {}\n", count_of(merged.left_out.size(), "test"));
  if (!merged.missing_shards.empty())
    text += fmt::format("Incomplete: {}\n", merged.describe_missing());
  return text;
}

ExitCode exit_code_of(const MergedRun& merged) {
  const RunResult& run = merged.run;
  if (run.count(Verdict::fail) > 0) return ExitCode::answer_is_no;
  const bool is_complete = merged.missing_shards.empty() && run.count(Verdict::not_run) == 0 &&
                           run.count(Verdict::inconclusive) == 0;
  return is_complete ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace

ExitCode report_command(CommandLine& line) {
  std::string suite_path;
  std::vector<std::string> results_paths;
  std::optional<std::string> html_path;
  std::optional<std::string> junit_path;
  std::optional<std::string> mutation_path;
  bool as_json = false;
  line.operand("SUITE", suite_path);
  line.more_operands("RESULTS", results_paths);
  line.text("html", "FILE", html_path, "Write the report as one HTML page");
  line.text("junit", "FILE", junit_path, "Write the verdicts as JUnit XML");
  line.text("mutation", "FILE", mutation_path,
            "Add what 'sogtest mutate --json' printed to the page");
  add_json_option(line, as_json);
  line.parse();
  if (mutation_path && !html_path) throw InputError("--mutation needs --html");
  std::vector<std::string> inputs = results_paths;
  inputs.push_back(suite_path);
  if (mutation_path) inputs.push_back(*mutation_path);
  check_outputs({html_path, junit_path}, inputs);
  // An option that was given no name of its own takes that of the first results file.
  for (const std::optional<std::string>& page : {html_path, junit_path}) {
    if (page && page->ends_with(".json") && std::filesystem::exists(*page))
      throw InputError(
          fmt::format("cannot write {}: it looks like results; give --html and --junit a file name "
                      "of their own",
                      *page));
  }

  const Source source = load_suite(suite_path);
  const Suite suite = read_suite(source);
  const Model& model = *suite.specification.model;
  std::vector<Source> results;
  for (const std::string& path : results_paths) results.push_back(Source::load(path));
  const std::string fingerprint = fingerprint_of(source);
  const MergedRun merged = merge_results(suite, fingerprint, results);
  std::vector<HtmlSection> extras;
  if (mutation_path) extras.push_back(mutation_section(Source::load(*mutation_path), fingerprint));

  const std::string name = std::filesystem::path(suite_path).stem();
  const RerunCommand rerun = std::bind_front(&MergedRun::rerun, &merged);
  if (junit_path)
    replace_file(*junit_path, junit_xml(name, model, merged.run, rerun, merged.left_out));
  if (html_path)
    replace_file(*html_path, suite_html("Test report: " + name, suite, merged, extras));
  print(as_json ? json_summary(model, merged) : text_summary(suite, merged, rerun));
  return exit_code_of(merged);
}

}  // namespace sogtest
