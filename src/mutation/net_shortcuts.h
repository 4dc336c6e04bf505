#pragma once

#include <optional>

#include "mutation/alphabet.h"
#include "mutation/patch.h"
#include "suite/suite.h"

namespace sogtest::mutation {

/// What the structure of a net says of its mutants, whose markings may be too many to search.
class NetShortcuts {
 public:
  /// It borrows the net and the alphabet. The suite tells which transitions are dead.
  NetShortcuts(const PetriNet& net, const Suite& suite, const Alphabet& alphabet);

  /// Whether the tester names each transition that fires, and does so alike in the mutant. That
  /// then conforms if it can follow wherever the model goes.
  bool is_driven_alike(const Patch& patch) const;
  /// True only if the mutant conforms: as only dead transitions changed, or as it always has the
  /// model's tokens, and more do no harm.
  bool plainly_conforms(const Patch& patch) const;
  /// A small ceiling for `net_behaviour`, if there is one that hides no fault.
  std::optional<Tokens> ceiling_for(const Patch& patch) const;

 private:
  bool stays_dead(TransitionId transition, const Patch& patch) const;

  const PetriNet* net_;
  const Alphabet* alphabet_;
  TransitionSet dead_;
  bool is_driven_ = true;     ///< Each transition has an input of its own.
  bool is_monotonic_ = true;  ///< More tokens disable nothing.
  bool has_internal_steps_ = false;
  Tokens largest_number_ = 0;
};

}  // namespace sogtest::mutation
