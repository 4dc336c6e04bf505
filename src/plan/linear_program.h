#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "support/budget.h"

class ClpSimplex;

namespace sogtest {

/// Minimises a linear cost under rows of the form `sum >= bound`, in floating point. Its answers
/// are only suggestions: whoever draws a conclusion from one checks it in exact arithmetic.
/// Each solve starts from the last one's basis.
class LinearProgram {
 public:
  static constexpr double infinity = std::numeric_limits<double>::max();

  struct Term {
    int column;
    std::int64_t factor;
  };
  struct Row {
    std::vector<Term> terms;
    std::int64_t at_least;
  };

  /// The columns start at 0 and above, at no cost.
  LinearProgram(std::size_t columns, Budget& budget);
  ~LinearProgram();

  void add_rows(std::span<const Row> rows);
  void set_range(int column, double min, double max);
  void set_cost(int column, double cost);

  /// What changed since the last solve, which decides the best method to go on with.
  enum class Changed : std::uint8_t { constraints, costs };
  /// Whether an optimum was found within about this much work.
  bool solve(Changed changed, Work work);

  double cost() const;
  std::span<const double> values() const;
  /// How much the cost rises with each row's bound.
  std::span<const double> duals() const;

 private:
  std::unique_ptr<ClpSimplex> simplex_;
  Budget* budget_;
};

}  // namespace sogtest
