#pragma once

#include <string>
#include <vector>

#include "upkeep/differences.h"
#include "upkeep/stored_suite.h"

namespace sogtest {

struct BrokenTest {
  std::string id;
  std::string fault;
};

/// How a stored suite stands against today's specification.
struct Standing {
  std::vector<Difference> differences;
  std::vector<BrokenTest> broken;
  /// Targets and values that no test meets, and that the suite does not list as dead or unknown.
  std::vector<std::string> uncovered;
  /// Whatever else makes the suite stale, a sentence each.
  std::vector<std::string> misfits;
  /// Why some of the suite's dead targets could not be proved dead again.
  std::vector<std::string> limits;

  bool is_stale() const {
    return !differences.empty() || !broken.empty() || !uncovered.empty() || !misfits.empty();
  }
};

/// Measures the tests under the options that the suite records. It searches only if nothing else is
/// amiss, to prove the dead targets again.
Standing check_suite(const StoredSuite& stored, const Specification& specification, Budget& budget);

}  // namespace sogtest
