#pragma once

#include "suite/suite.h"

namespace sogtest {

/// Adds a question about a shortest word to each state, and about that word followed by each
/// symbol, whether or not the state has it. Throws InputError unless the model is a finite
/// automaton, or if the words would be too many.
void add_questions(Suite& suite);

}  // namespace sogtest
