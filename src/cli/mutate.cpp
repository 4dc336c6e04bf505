#include <charconv>
#include <filesystem>
#include <ostream>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "formats/json_model.h"
#include "report/mutation_html.h"
#include "report/mutation_summary.h"
#include "report/results_file.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/output_folder.h"
#include "support/text.h"
#include "upkeep/revision.h"

namespace sogtest {
namespace {

using mutation::Study;

/// A gate that took 0.9 for 0.9% would let everything through.
double parse_percent(const std::string& typed) {
  std::string_view text = trimmed(typed);
  const bool has_sign = text.ends_with('%');
  text = trimmed(text.substr(0, text.size() - (has_sign ? 1 : 0)));
  double percent = -1;
  const bool is_number = std::from_chars(text.begin(), text.end(), percent).ptr == text.end();
  if (!is_number || !(percent >= 0 && percent <= 100))
    throw InputError("--min-score takes a percentage from 0 to 100, not " + quote(typed));
  if (percent > 0 && percent <= 1 && !has_sign) {
    throw InputError(fmt::format("--min-score takes a percentage: write {:g}, or else {:g}%",
                                 100 * percent, percent));
  }
  return percent;
}

/// Replay judges by the model that the suite holds, so a score for another one would mislead.
Suite suite_of_model(const Source& file, const ModelOptions& model) {
  Suite suite = read_suite(file);
  const Specification today = model.load_like(suite.specification);
  if (!Revision(suite.specification, today).differences().empty()) {
    throw InputError(
        fmt::format("{} holds another model than {}; 'sogtest update' brings it up to date",
                    file.name, model.path()));
  }
  return suite;
}

void emit_mutants(const Study& study, OutputFolder& folder) {
  for (const mutation::Mutant& mutant : study.population.mutants) {
    folder.write(study.population.id_of(mutant) + ".json", [&](std::ostream& file) {
      file << write_json_model_file(*study.subject->build(mutant.patch));
    });
  }
  folder.commit();
}

ExitCode verdict_on(const Study& study, std::optional<double> min_score) {
  const mutation::Score score = mutation::score_of(study.population);
  if (min_score && score.mutants() == 0 && study.limits.empty())
    throw InputError(
        "--min-score has nothing to judge: the operators make no mutant of this model");
  // With nothing to count, only equivalent mutants make a perfect score.
  const double percent =
      score.percent().value_or(score[mutation::Fate::equivalent] == score.mutants() ? 100 : 0);
  if (!min_score) return study.limits.empty() ? ExitCode::done : ExitCode::incomplete;
  if (study.was_cut) return ExitCode::incomplete;
  if (percent >= *min_score) return ExitCode::done;
  if (score.percent()) {
    fmt::print(stderr, "the score of {:.2f}% is below --min-score {:g}\n", percent, *min_score);
  } else {
    fmt::print(stderr,
               "--min-score {:g} is not met: no mutant counts towards a score, as each is maybe "
               "killed or equivalent\n",
               *min_score);
  }
  return ExitCode::answer_is_no;
}

}  // namespace

ExitCode mutate_command(CommandLine& line) {
  std::string suite_path;
  std::vector<std::string> operator_paths;
  std::optional<std::string> output;
  std::optional<std::string> folder_path;
  std::optional<std::string> html_path;
  std::optional<std::string> min_score;
  std::size_t shown = 20;
  mutation::StudyOptions options;
  bool as_json = false;
  line.repeated("operators", "FILE", operator_paths, "More operators, in Wodel's notation");
  line.repeated("only", "PATTERN", options.only, "Use just these operators");
  line.number("max-mutants", "N", options.max_mutants, 1, 100'000'000,
              "Sample an operator that makes more (default 50000, for a net 1000, or as many as "
              "--effort allows)");
  line.flag("kill", options.kills, "Add tests that kill the survivors; needs -o");
  line.text("output,o", "FILE", output, "Write the stronger suite here");
  line.text("emit", "FOLDER", folder_path, "Write each mutant as a model");
  line.text("min-score", "PERCENT", min_score, "Exit with 1 if the score is lower");
  line.number("show", "N", shown, 0, INT32_MAX, "Print this many survivors");
  line.text("html", "FILE", html_path, "Write the scores and survivors as a page");
  line.number("effort", "N", options.effort, 1, 100'000,
              "Scales the work for each mutant, and for all of them");
  add_seed_option(line, options.seed);
  ModelOptions model(line);
  line.operand("SUITE", suite_path);
  line.operand_as_option("suite", "The suite to score, in place of the second argument");
  LimitOptions limits(line);
  add_json_option(line, as_json);
  line.parse();
  if (options.kills != output.has_value()) throw InputError("--kill and -o go together");
  const auto gate = min_score ? std::optional(parse_percent(*min_score)) : std::nullopt;
  std::vector<std::string> inputs = operator_paths;
  inputs.push_back(model.path());
  check_outputs({output, html_path}, inputs);
  check_output(html_path, suite_path);
  for (const std::string& path : operator_paths)
    options.operator_files.push_back(Source::load(path));
  std::optional<OutputFolder> folder;
  if (folder_path) folder.emplace(*folder_path);

  Source file = model.load_suite(suite_path);
  const Study study = [&] {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    return mutation::study_suite(suite_of_model(file, model), options, budget);
  }();
  if (output) {
    file = {*output, write_suite(*study.suite)};
    replace_file(*output, file.bytes);
  }
  const std::string fingerprint = as_json || html_path ? fingerprint_of(file) : "";
  if (folder) emit_mutants(study, *folder);
  if (html_path) {
    const HtmlSection section =
        mutation_section({"the summary", mutation_json(study, fingerprint, false)}, fingerprint);
    const std::string name = std::filesystem::path(model.path()).filename();
    replace_file(*html_path, html_page("Mutants of " + name, {section}));
  }
  print(as_json ? mutation_json(study, fingerprint, folder.has_value()) : describe(study, shown));
  return verdict_on(study, gate);
}

}  // namespace sogtest
