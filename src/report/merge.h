#pragma once

#include <string>
#include <vector>

#include "report/results_file.h"

namespace sogtest {

/// The results of the shards of one run, if there was a run.
struct MergedRun {
  /// In the suite's order. The tests of a missing shard are here, as not run.
  RunResult run;
  std::map<std::string, std::string> reruns;
  /// The ids of the tests that nobody asked to run.
  std::vector<std::string> left_out;
  std::size_t shard_count = 0;
  std::vector<std::size_t> missing_shards;

  bool has_run() const { return shard_count > 0; }
  /// Empty if no command is known.
  std::string rerun(const std::string& id) const;
  /// "no results for shard 2 of 4"; empty if none is missing.
  std::string describe_missing() const;
};

/// Throws InputError for a shard that is given twice, or is of another suite or another split.
MergedRun merge_results(const Suite& suite, const std::string& fingerprint,
                        const std::vector<Source>& files);

}  // namespace sogtest
