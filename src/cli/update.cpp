#include "upkeep/update.h"

#include <iostream>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "report/upkeep.h"
#include "suite/suite_json.h"
#include "support/files.h"

namespace sogtest {

ExitCode update_command(CommandLine& line) {
  std::string suite_path;
  std::optional<std::string> output;
  bool as_json = false;
  ModelOptions model(line);
  line.operand("SUITE", suite_path);
  line.text("output,o", "FILE", output, "Write the new suite here, and leave SUITE as it is");
  model.offer_bindings(line);
  LimitOptions limits(line);
  add_json_option(line, as_json);
  line.parse();
  model.check_output(output);

  const Source source = model.load_suite(suite_path);
  const Update update = [&] {
    const Suite stored = read_suite(source);
    ProgressLine progress;
    Budget budget = limits.start(progress);
    return update_suite(stored, model.load_like(stored.specification), budget);
  }();
  if (update.is_needed) {
    replace_file(output.value_or(suite_path), write_suite(update.suite));
  } else if (output) {
    replace_file(*output, source.bytes);
  }
  if (as_json) {
    print(json_summary(update));
  } else {
    std::cerr << describe(update);
    if (!update.is_needed) std::cerr << fmt::format("{} is current, and unchanged\n", suite_path);
  }
  return update.suite.coverage.is_complete() ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace sogtest
