#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "exports/ttcn3.h"
#include "suite/suite.h"

namespace sogtest {

enum class SuiteFormat : std::uint8_t { json, aut, dot, ttcn3, altwalker };
/// Indexed by SuiteFormat.
constexpr std::array<const char*, 5> suite_format_names{"json", "aut", "dot", "ttcn3", "altwalker"};

struct ExportOptions {
  /// A model is written beside its tests only if it unfolds to this many transitions at most, or
  /// twice its own number.
  std::size_t max_model_size = 100'000;
  Ttcn3Settings ttcn3;
};

struct ExportSummary {
  std::size_t files = 0;
  /// What the user should know of the files, in a sentence each.
  std::vector<std::string> notes;
};

/// Writes the suite into the folder, in any format but JSON. Throws InputError, naming the cause,
/// for what the format cannot express; the folder is then left as it was.
ExportSummary export_suite(const Suite& suite, SuiteFormat format, const ExportOptions& options,
                           OutputFolder& folder, Budget& budget);

}  // namespace sogtest
