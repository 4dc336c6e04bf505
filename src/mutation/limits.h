#pragma once

#include <stdexcept>

#include "support/budget.h"
#include "support/errors.h"

namespace sogtest::mutation {

/// The work that `--effort` allows.
struct Effort {
  Work scale = 10;

  /// For each search for a test, on a model that is not known in full.
  Work per_mutant() const { return scale * 20'000; }
  /// For the same on one that is, where the search nearly always ends long before.
  Work per_exact_search() const { return scale * 2'000'000; }
  /// For each of the planner's means, on a mutant that the first search leaves open.
  Work per_investigation() const { return scale * 100'000; }
  /// For getting to know an automaton in full.
  Work for_model() const { return scale * 10'000'000; }
  /// For judging all the mutants.
  Work in_all() const { return scale * 30'000'000; }
};

/// Returns false if a limit stopped the action that need not stop work on other mutants.
template <class Action>
bool within_limits(Action action) {
  try {
    action();
    return true;
  } catch (const TimeLimitReached&) {
    throw;
  } catch (const LimitReached&) {
    return false;
  } catch (const std::overflow_error&) {
    return false;
  }
}

}  // namespace sogtest::mutation
