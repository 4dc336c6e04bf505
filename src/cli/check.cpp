#include "upkeep/check.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "report/upkeep.h"
#include "suite/suite_json.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::string verdict_on(const std::string& path, const Suite& suite, const Standing& standing,
                       const std::optional<std::string>& bindings) {
  if (standing.is_stale()) {
    return fmt::format("{} is stale; 'sogtest update'{} brings it up to date\n", path,
                       bindings ? " with --bindings " + *bindings : "");
  }
  if (!standing.limits.empty()) return fmt::format("{} could not be checked in full\n", path);
  const Coverage& coverage = suite.coverage;
  return fmt::format("{} is current: {} of {} covered, {} dead, {} unknown\n", path,
                     coverage.covered, count_of(coverage.targets(), "target"), coverage.dead.size(),
                     coverage.unknown.size());
}

}  // namespace

ExitCode check_command(CommandLine& line) {
  std::string suite_path;
  bool as_json = false;
  ModelOptions model(line);
  line.operand("SUITE", suite_path);
  model.offer_bindings(line);
  LimitOptions limits(line);
  add_json_option(line, as_json);
  line.parse();

  const Suite stored = read_suite(model.load_suite(suite_path));
  Standing standing;
  try {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    standing = check_suite(stored, model.load_like(stored.specification), budget);
  } catch (const Misfit& misfit) {
    standing.misfits.emplace_back(misfit.what());
  }
  std::string text = describe(standing);
  if (!model.bindings_path() && !stored.specification.bindings.nested_json.empty())
    text += "Bindings: the suite's own; --bindings compares them with a file\n";
  text += verdict_on(suite_path, stored, standing, model.bindings_path());
  print(as_json ? json_summary(standing) : text);
  if (standing.is_stale()) return ExitCode::answer_is_no;
  return standing.limits.empty() ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace sogtest
