#pragma once

#include "mutation/distinguisher.h"
#include "mutation/mutants.h"
#include "mutation/trial.h"

namespace sogtest::mutation {

/// The fate of a mutant that is not equivalent.
Fate fate_when(Catch found);

/// Settles the fates of mutants under one suite.
class Judge {
 public:
  /// It borrows the subject, the suite and the budget. Throws LimitReached.
  Judge(Subject& subject, const Suite& suite, Effort effort, Budget& budget);

  /// It takes the mutants in random order, and drops the rest once the work is spent, so that the
  /// score of those that are left is a fair estimate. One that a limit leaves open stays undecided.
  /// Throws LimitReached if the run cannot go on.
  void judge(Population& population, Work work, std::uint64_t seed);

  bool model_strays() const { return trial_.model_strays(); }

 private:
  void judge(Mutant& mutant);

  Subject* subject_;
  const Suite* suite_;
  Effort effort_;
  Budget* budget_;
  Trial trial_;
  std::optional<Distinguisher> distinguisher_;  ///< Once a mutant needs it.
};

}  // namespace sogtest::mutation
