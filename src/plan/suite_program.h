#pragma once

#include <optional>
#include <vector>

#include "plan/facts.h"
#include "plan/linear_program.h"
#include "plan/problem.h"

namespace sogtest {

/// Linear constraints that the firing counts `x` and the test count `k` of every suite meet:
/// no place ends below zero (`k M0 + C x >= 0`), and each target fires.
class SuiteProgram {
 public:
  struct Range {
    std::int64_t min = 0;
    std::int64_t max = INT64_MAX;
  };
  using Row = LinearProgram::Row;

  /// `known` is the cost of some suite: no bound above it is ever needed.
  SuiteProgram(const Problem& problem, Cost known, Budget& budget);

  static int column_of(TransitionId transition) { return static_cast<int>(transition); }
  int tests_column() const { return static_cast<int>(ranges_.size()) - 1; }

  Range range(int column) const { return ranges_[column]; }
  void set_range(int column, Range range);
  void add_rows(std::vector<Row> rows);

  /// A proved bound on the cost of suites within the ranges, if the solver got one in time.
  std::optional<Cost> solve(Work work);
  /// The last solution: `x`, then `k`.
  std::span<const double> values() const { return program_.values().first(ranges_.size()); }

 private:
  Cost proved_bound() const;

  Cost known_;
  std::int64_t most_in_all_;
  Budget* budget_;
  std::vector<Cost> costs_;
  std::vector<Range> ranges_;
  std::vector<Row> rows_;
  LinearProgram program_;
};

}  // namespace sogtest
