#include "cli/suite_output.h"

#include <fmt/core.h>

#include "adapters/tcp.h"
#include "suite/suite_json.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

SuiteOutput::SuiteOutput(CommandLine& line, const char* format_help) {
  line.text("output,o", "PATH", path_,
            "A file for JSON, which else goes to standard output; a folder for the other formats");
  line.choice("format", suite_format_names, format_, format_help);
  line.number("max-model-size", "N", options_.max_model_size, 1, INT32_MAX,
              "For aut and dot: leave the model out if it unfolds to more transitions");
  line.text("connect", "HOST:PORT", address_,
            "For ttcn3: where the system is (default 127.0.0.1:7000)");
  line.seconds("timeout", timeout_,
               "For ttcn3: how long the system may take to answer (default 2)");
}

void SuiteOutput::prepare(bool has_json_summary) {
  if ((address_ || timeout_) && format_ != SuiteFormat::ttcn3)
    throw InputError("--connect and --timeout are for --format ttcn3");
  if (!path_ && !is_json())
    throw InputError("this format is a set of files; name their folder with -o");
  if (!path_ && has_json_summary)
    throw InputError("--json needs -o, as the suite would share its output");
  if (timeout_) options_.ttcn3.timeout = duration_of(*timeout_);
  if (address_) {
    const Address address = Address::parse(*address_);
    options_.ttcn3.host = address.host;
    options_.ttcn3.port = address.port;
  }
  if (!is_json()) folder_.emplace(*path_);
}

void SuiteOutput::write(const Suite& suite, const LimitOptions& limits) {
  if (folder_) {
    ProgressLine progress;
    Budget budget = limits.start(progress);
    summary_ = export_suite(suite, *format_, options_, *folder_, budget);
  } else {
    write_result(path_, write_suite(suite));
  }
}

std::string SuiteOutput::describe() const {
  if (!folder_) return {};
  std::string text = fmt::format("Wrote:    {} in {}\n", count_of(summary_.files, "file"), *path_);
  for (const std::string& note : summary_.notes) text += fmt::format("Note: {}\n", note);
  return text;
}

void SuiteOutput::write_summary(JsonWriter& json) const {
  if (folder_) json.key("files").number(summary_.files).key("notes").strings(summary_.notes);
}

}  // namespace sogtest
