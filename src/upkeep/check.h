#pragma once

#include <string>
#include <vector>

#include "suite/suite.h"
#include "upkeep/differences.h"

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
  /// Why some of the suite's claims could not be proved again.
  std::vector<std::string> limits;

  bool is_stale() const {
    return !differences.empty() || !broken.empty() || !uncovered.empty() || !misfits.empty();
  }
};

/// Measures the tests under the options that the suite records. It searches only if nothing else is
/// amiss, to prove the dead targets and the guarantee of a `complete` suite again.
Standing check_suite(const Suite& suite, const Specification& specification, Budget& budget);

}  // namespace sogtest
