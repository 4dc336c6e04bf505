#pragma once

#include "mutation/scoring.h"

namespace sogtest::mutation {

struct StudyOptions {
  /// Users' operators. One that has the name of a shipped one takes its place.
  std::vector<Source> operator_files;
  /// Patterns for the names of the operators to use; all of them if empty.
  std::vector<std::string> only;
  /// For each operator; by default it depends on the formalism, and on the work that they take.
  std::optional<std::size_t> max_mutants;
  /// Scales every bound on work.
  std::int64_t effort = 10;
  std::uint64_t seed = 1;
  bool kills = false;

  static constexpr std::size_t automaton_mutants = 50'000;
  static constexpr std::size_t net_mutants = 1'000;
};

/// How a suite fares against the mutants of its model.
struct Study {
  /// With the tests that were added, if any.
  std::unique_ptr<Suite> suite;
  std::unique_ptr<Subject> subject;
  Population population;
  std::uint64_t seed = 1;

  /// How things stood before tests were added.
  struct Before {
    Score score;
    std::size_t tests = 0;
    std::vector<std::size_t> survivors;  ///< Positions in `Population::mutants`.
  };
  std::optional<Before> before;
  /// Why the run is incomplete, one sentence for each cause.
  std::vector<std::string> limits;
  /// Whether a limit ended the whole run, so that mutants may be missing.
  bool was_cut = false;

  /// In the added tests: fired transitions, and the symbols of questions.
  std::size_t added_steps() const;
};

/// A spent budget is reported in the limits. Throws InputError.
Study study_suite(Suite suite, const StudyOptions& options, Budget& budget);

}  // namespace sogtest::mutation
