#include "plan/lower_bound.h"

#include <cmath>
#include <queue>

#include "plan/landmarks.h"
#include "plan/suite_program.h"

namespace sogtest {
namespace {

/// Best-first branch and cut. The cheapest open branch bounds every suite, so stopping at any
/// time leaves a true bound.
class BranchAndCut {
 public:
  BranchAndCut(const Problem& problem, Cost known, Budget& budget)
      : problem_(problem),
        known_(known),
        budget_(budget),
        facts_(problem.net),
        program_(problem, known, budget) {}

  LowerBound run(BoundEffort effort) {
    if (!program_.solve(effort.first + effort.rest)) return {trivial_bound(problem_), std::nullopt};
    const Allowance allowance(budget_, effort.rest);
    open_.push({trivial_bound(problem_), 0, {}});
    while (open_.top().bound < known_ && !allowance.is_spent()) {
      Branch branch = open_.top();
      enter(branch);
      const std::optional<Cost> bound = program_.solve(effort.rest);
      if (!bound) break;
      open_.pop();
      const bool was_cheapest =
          *bound <= branch.bound || open_.empty() || *bound <= open_.top().bound;
      branch.bound = std::max(branch.bound, *bound);
      if (was_cheapest && branch.bound < known_ && !refine(branch))
        return {branch.bound, std::move(counts_)};
      if (!was_cheapest || branch.bound >= known_) open_.push(std::move(branch));
    }
    return {open_.top().bound, std::move(counts_)};
  }

 private:
  using Restriction = std::pair<int, SuiteProgram::Range>;
  struct Branch {
    Cost bound;
    std::size_t number;
    std::vector<Restriction> restrictions;

    /// Among equal bounds the newest goes first, which dives to a whole solution.
    bool operator<(const Branch& other) const {
      return std::tie(other.bound, number) < std::tie(bound, other.number);
    }
  };

  void enter(const Branch& branch) {
    for (; !undo_.empty(); undo_.pop_back())
      program_.set_range(undo_.back().first, undo_.back().second);
    for (const auto& [column, range] : branch.restrictions) {
      undo_.emplace_back(column, program_.range(column));
      program_.set_range(column, range);
    }
  }

  /// Cuts the solution off, by rows or by branching. Returns false if it is a whole, valid one.
  bool refine(const Branch& branch) {
    const std::span<const double> values = program_.values();
    remember(values);
    if (auto rows = violated_landmarks(problem_, facts_, values, budget_); !rows.empty()) {
      program_.add_rows(std::move(rows));
      open_.push(branch);
      return true;
    }
    const auto fraction = [&](int column) {
      return std::abs(values[column] - std::round(values[column]));
    };
    int column = program_.tests_column();
    if (fraction(column) < tolerance) {
      for (int other = 0; other < program_.tests_column(); ++other) {
        if (fraction(other) > fraction(column)) column = other;
      }
    }
    if (fraction(column) < tolerance) return false;
    const auto floor = static_cast<std::int64_t>(std::floor(values[column]));
    const SuiteProgram::Range range = program_.range(column);
    for (const SuiteProgram::Range part :
         {SuiteProgram::Range{range.min, floor}, {floor + 1, range.max}}) {
      Branch child{branch.bound, ++branch_count_, branch.restrictions};
      child.restrictions.emplace_back(column, part);
      open_.push(std::move(child));
    }
    return true;
  }

  void remember(std::span<const double> values) {
    const auto rounded_up = [&](double value) {
      return static_cast<std::int64_t>(
          std::ceil(std::min(value, static_cast<double>(known_)) - tolerance));
    };
    counts_ = {{}, rounded_up(values.back())};
    for (const double value : values.first(values.size() - 1))
      counts_->firings.add(rounded_up(value));
  }

  static constexpr double tolerance = 1e-5;

  const Problem& problem_;
  Cost known_;
  Budget& budget_;
  Facts facts_;
  SuiteProgram program_;
  std::priority_queue<Branch> open_;
  std::size_t branch_count_ = 0;
  std::vector<Restriction> undo_;
  std::optional<FiringCounts> counts_;
};

}  // namespace

Cost trivial_bound(const Problem& problem) {
  return std::max(problem.cost_of(problem.targets), problem.least_cost);
}

LowerBound find_lower_bound(const Problem& problem, Cost known, BoundEffort effort,
                            Budget& budget) {
  Problem certain = problem;
  std::erase(certain.targets, problem.stand_in);
  return BranchAndCut(certain, known, budget).run(effort);
}

}  // namespace sogtest
