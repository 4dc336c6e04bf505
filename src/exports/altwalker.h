#pragma once

#include <ostream>

#include "exports/test_case.h"
#include "model/automaton.h"
#include "suite/suite.h"

namespace sogtest {

/// Writes the paths that `altwalker walk` replays.
class AltWalkerPaths {
 public:
  /// The specification must outlive this.
  explicit AltWalkerPaths(const Specification& specification);

  /// Throws InputError if the test case branches, as a path cannot.
  void write(const Test& test, const TestCase& test_case, const Vocabulary& vocabulary,
             std::ostream& out) const;

 private:
  std::string edge_step(TransitionId transition) const;
  std::string vertex_step(StateId state) const;

  const Specification* specification_;
  const Automaton* automaton_;  ///< Null for a net.
  IdVector<LabelId, std::string> label_methods_;
  PerState<std::string> state_methods_;
};

}  // namespace sogtest
