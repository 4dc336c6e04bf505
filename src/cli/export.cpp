#include <iostream>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/suite_output.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/files.h"

namespace sogtest {

ExitCode export_command(CommandLine& line) {
  std::string suite_path;
  bool as_json = false;
  line.operand("SUITE", suite_path);
  SuiteOutput output(line, "The format to write");
  LimitOptions limits(line);
  add_json_option(line, as_json);
  line.parse();
  if (!output.has_format())
    throw InputError("say what to write, with --format aut, dot, ttcn3, altwalker or json");
  check_output(output.file(), suite_path);
  output.prepare(as_json);

  const Suite suite = read_suite(load_suite(suite_path));
  output.write(suite, limits);
  if (as_json) {
    JsonWriter json;
    output.write_summary(json.open_object().key("tests").number(suite.tests.size()));
    print(std::move(json.close()).finish());
  } else {
    std::cerr << output.describe();
  }
  return ExitCode::done;
}

}  // namespace sogtest
