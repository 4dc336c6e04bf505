#pragma once

#include "complete/mealy.h"
#include "support/random.h"

namespace sogtest {

// Tests that every faulty implementation with a bounded number of states fails.
//
// Let the minimal machine have n states, and the implementation at most n + k. First the tests show
// that n shortest words reach n different implementation states. Then, for each transition, let u
// be the word that takes it, and v the shortest word to its target. The tests run every word y of
// up to k inputs after both, and show that uy and vy differ from each of the n words, and from each
// other's prefixes from u and v on, wherever the machine's states differ. If u and v still reached
// inequivalent states, a shortest word to tell them apart would pass k + 1 pairs of states that
// each add one to the n. So they converge, and from then on either may stand for the other.
//
// This is the condition of the SPY and SPYH methods (Simão, Petrenko and Yevtushenko, 2012; Soucha
// and Bogdanov, 2018).

struct CompleteOptions {
  std::size_t extra_states = 0;
  std::int64_t reset_cost = 1;
  std::int64_t effort = 0;
  /// Tests that run anyway: the suite is complete together with these.
  std::vector<Word> given;
};

struct CompleteSuite {
  std::vector<Word> tests;
  /// For each step of the machine, whether the tests finish its part of the argument.
  std::vector<bool> is_verified;
};

/// The machine must be minimal. If a limit is reached, `best` keeps the best that was found.
void find_complete_suite(const Mealy& machine, const CompleteOptions& options, Budget& budget,
                         Random& random, CompleteSuite& best);

}  // namespace sogtest
