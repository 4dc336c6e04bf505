#pragma once

#include "mutation/subject.h"

namespace sogtest::mutation {

/// Asks the planner whether the mutant ever disables a transition that the model enables, after
/// the same firings. It conforms if it never does, provided that the tester names each of them.
Clue seek_refusal(const PetriNet& model, const Patch& patch, Work work, Budget& budget);

}  // namespace sogtest::mutation
