#include "plan/suite_program.h"

#include <cmath>

#include <boost/multiprecision/cpp_int.hpp>

namespace sogtest {
namespace {

/// A target that needs a place emptier than it starts needs that many tokens taken out.
SuiteProgram::Row drain_row(const Net& net, PlaceId place, const TransitionSet& targets) {
  SuiteProgram::Row drain{{}, 0};
  for (const Use& use : net.uses(place)) {
    if (targets.contains(use.transition) && use.has_maximum())
      drain.at_least = std::max(drain.at_least, net.initial()[place] - use.max);
  }
  for (const Use& use : net.uses(place)) {
    if (use.may_lower())
      drain.terms.push_back(
          {SuiteProgram::column_of(use.transition), use.resets ? drain.at_least : -use.delta});
  }
  return drain;
}

std::vector<SuiteProgram::Row> place_rows(const Problem& problem, int tests_column) {
  const Net& net = problem.net;
  const TransitionSet targets(net.transition_count(), problem.targets);
  std::vector<SuiteProgram::Row> rows;
  for (const PlaceId place : net.places()) {
    const Tokens initial = net.initial()[place];
    SuiteProgram::Row balance{{}, 0};
    SuiteProgram::Row supply{{}, 0};
    for (const Use& use : net.uses(place)) {
      const LinearProgram::Term term{SuiteProgram::column_of(use.transition), use.gain()};
      if (use.gain() != 0) balance.terms.push_back(term);
      if (use.gain() > 0) supply.terms.push_back(term);
      // Tokens that a target only reads do not show in the balance, but must still be made.
      if (targets.contains(use.transition) && use.min + use.gain() > 0)
        supply.at_least = std::max(supply.at_least, use.min - initial);
    }
    if (balance.terms.size() > supply.terms.size()) {
      if (initial > 0) balance.terms.push_back({tests_column, initial});
      rows.push_back(std::move(balance));
    }
    if (supply.at_least > 0) rows.push_back(std::move(supply));
    if (auto drain = drain_row(net, place, targets); drain.at_least > 0)
      rows.push_back(std::move(drain));
  }
  return rows;
}

}  // namespace

SuiteProgram::SuiteProgram(const Problem& problem, Cost known, Budget& budget)
    : known_(known),
      // Some best suite has no more tests, and fires no more probes, than there are targets.
      most_in_all_(known + 2 * static_cast<std::int64_t>(problem.targets.size())),
      budget_(&budget),
      costs_(problem.net.transition_count() + 1),
      ranges_(costs_.size()),
      program_(costs_.size() + 1, budget) {
  for (int column = 0; column < tests_column(); ++column) set_range(column, {0, 0});
  Row within_length{{{tests_column(),
                      static_cast<std::int64_t>(std::min<std::size_t>(problem.max_length, known))}},
                    0};
  for (const TransitionId t : problem.net.transitions()) {
    costs_[column_of(t)] = problem.is_probe(t) ? 0 : 1;
    if (!problem.is_probe(t)) within_length.terms.push_back({column_of(t), -1});
    set_range(column_of(t), {});
  }
  for (const TransitionId t : problem.targets) set_range(column_of(t), {.min = 1});
  costs_[tests_column()] = problem.reset_cost;
  set_range(tests_column(), {.min = 1});
  for (int column = 0; column <= tests_column(); ++column)
    program_.set_cost(column, static_cast<double>(costs_[column]));

  // One more column can meet any row, at a price that puts the bound past `known`. With it the
  // solver always has duals to give, even where the ranges leave no solution.
  constexpr double slack_markup = 1000;
  program_.set_cost(tests_column() + 1, slack_markup * static_cast<double>(known + 1));
  add_rows(place_rows(problem, tests_column()));
  if (problem.max_length < static_cast<std::size_t>(known)) add_rows({within_length});
}

void SuiteProgram::set_range(int column, Range range) {
  ranges_[column] = range;
  program_.set_range(
      column, static_cast<double>(range.min),
      range.max == INT64_MAX ? LinearProgram::infinity : static_cast<double>(range.max));
}

void SuiteProgram::add_rows(std::vector<Row> rows) {
  rows_.insert(rows_.end(), rows.begin(), rows.end());
  for (Row& row : rows) row.terms.push_back({tests_column() + 1, 1});
  program_.add_rows(rows);
}

std::optional<Cost> SuiteProgram::solve(Work work) {
  if (!program_.solve(LinearProgram::Changed::constraints, work)) return std::nullopt;
  return proved_bound();
}

/// Weak duality holds for any multipliers that are not negative, however inexact the solver's are
/// (Neumaier and Shcherbina, 2004). They are rounded to fixed point, and the rest is exact.
Cost SuiteProgram::proved_bound() const {
  using Exact = boost::multiprecision::int256_t;
  constexpr int fraction_bits = 40;
  constexpr double largest_dual = 1e18;
  const Exact one = Exact(1) << fraction_bits;
  Exact bound = 0;
  std::vector<Exact> reduced;
  for (const Cost cost : costs_) reduced.emplace_back(one * cost);
  for (std::size_t r = 0; r < rows_.size(); ++r) {
    const double dual = program_.duals()[r];
    if (!(dual > 0)) continue;
    const Exact multiplier(std::round(std::ldexp(std::min(dual, largest_dual), fraction_bits)));
    bound += multiplier * rows_[r].at_least;
    for (const auto& [column, factor] : rows_[r].terms) reduced[column] -= multiplier * factor;
    budget_->spend_on(100 + 20 * rows_[r].terms.size());
  }
  Exact steepest = 0;
  for (std::size_t column = 0; column < reduced.size(); ++column) {
    const Range range = ranges_[column];
    const bool is_at_max = reduced[column] < 0 && range.max != INT64_MAX;
    bound += reduced[column] * (is_at_max ? range.max : range.min);
    if (!is_at_max) steepest = std::min(steepest, reduced[column]);
  }
  budget_->spend_on(30 * reduced.size());
  bound += steepest * most_in_all_;
  if (bound <= 0) return 0;
  return static_cast<Cost>(std::min<Exact>((bound + one - 1) / one, known_));
}

}  // namespace sogtest
