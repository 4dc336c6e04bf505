#include "plan/linear_program.h"

#include <algorithm>

#include <ClpSimplex.hpp>

namespace sogtest {

LinearProgram::LinearProgram(std::size_t columns, Budget& budget)
    : simplex_(std::make_unique<ClpSimplex>()), budget_(&budget) {
  simplex_->setLogLevel(0);
  simplex_->scaling(0);
  const std::vector<CoinBigIndex> starts(columns + 1);
  simplex_->loadProblem(static_cast<int>(columns), 0, starts.data(), nullptr, nullptr, nullptr,
                        nullptr, nullptr, nullptr, nullptr);
}

LinearProgram::~LinearProgram() = default;

void LinearProgram::add_rows(std::span<const Row> rows) {
  if (rows.empty()) return;
  std::vector<double> lower;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> factors;
  for (const Row& row : rows) {
    lower.push_back(static_cast<double>(row.at_least));
    for (const Term& term : row.terms) {
      columns.push_back(term.column);
      factors.push_back(static_cast<double>(term.factor));
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
  }
  const std::vector<double> upper(rows.size(), infinity);
  simplex_->addRows(static_cast<int>(rows.size()), lower.data(), upper.data(), starts.data(),
                    columns.data(), factors.data());
}

void LinearProgram::set_range(int column, double min, double max) {
  simplex_->setColumnBounds(column, min, max);
}

void LinearProgram::set_cost(int column, double cost) {
  simplex_->setObjectiveCoefficient(column, cost);
}

bool LinearProgram::solve(Changed changed, Work work) {
  // Solving in slices lets the budget see the clock.
  constexpr int pivots_in_slice = 2000;
  constexpr int stopped_on_pivots = 3;
  const Work size = simplex_->numberRows() + simplex_->numberColumns() + simplex_->getNumElements();
  const Allowance allowance(*budget_, work);
  simplex_->setMaximumIterations(pivots_in_slice);
  do {
    if (changed == Changed::costs) {
      simplex_->primal();
    } else {
      simplex_->dual();
    }
    budget_->spend(20'000 + 30 * size + simplex_->numberIterations() * (1000 + size / 2));
  } while (simplex_->status() == stopped_on_pivots && !allowance.is_spent());
  return simplex_->isProvenOptimal();
}

double LinearProgram::cost() const {
  return simplex_->objectiveValue();
}

std::span<const double> LinearProgram::values() const {
  return {simplex_->getColSolution(), static_cast<std::size_t>(simplex_->numberColumns())};
}

std::span<const double> LinearProgram::duals() const {
  return {simplex_->getRowPrice(), static_cast<std::size_t>(simplex_->numberRows())};
}

}  // namespace sogtest
