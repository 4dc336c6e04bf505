#pragma once

#include <string>
#include <vector>

#include "suite/suite.h"
#include "upkeep/differences.h"

namespace sogtest {

struct Update {
  Suite suite;
  std::vector<Difference> differences;
  /// The ids of the tests, by what became of them. A repaired test keeps its id.
  std::vector<std::string> kept;
  std::vector<std::string> repaired;
  std::vector<std::string> added;
  std::vector<std::string> dropped;
  /// Of the suite that `generate` would write.
  Cost fresh_cost = 0;
  /// False if the stored suite is as good as the new one, and should stay as it is.
  bool is_needed = true;

  /// False if the suite has extra tests, which a fresh one would lack.
  bool is_fresh_much_shorter() const;
};

/// Fits a suite to today's specification, under the options that it records. Old tests keep their
/// order, and new ones follow them. Throws InputError if the options do not fit.
Update update_suite(const Suite& stored, const Specification& specification, Budget& budget);

}  // namespace sogtest
