#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/source.h"
#include "report/verdicts.h"
#include "suite/suite.h"

namespace sogtest {

/// What one `replay` found, as `schemas/results.schema.json` describes it.
struct Results {
  std::string fingerprint;  ///< Of the suite.
  std::size_t shard = 1;
  std::size_t shard_count = 1;
  /// Whether only some tests of the shard were chosen.
  bool is_partial = false;
  RunResult run;
  /// As read from a file: by id, the command that reruns each test that did not pass.
  std::map<std::string, std::string> reruns;
};

/// The keys borrow the suite.
std::unordered_map<std::string_view, std::size_t> positions_by_id(const Suite& suite);

/// Tells one suite file from another, whatever its line endings and indentation.
std::string fingerprint_of(const Source& suite);

std::string write_results(const Model& model, const Results& results, const RerunCommand& rerun);

/// Throws InputError, also if the results are not of the suite with this fingerprint.
Results read_results(const Source& source, const Suite& suite, const std::string& fingerprint);

/// For each test of the suite, whether it failed in the results, was inconclusive or did not run.
/// The suite may have been updated since, but must still have those tests. Throws InputError.
std::vector<bool> failed_tests(const Source& results, const Suite& suite);

}  // namespace sogtest
