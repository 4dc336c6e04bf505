#pragma once

#include <string>
#include <vector>

#include "model/petri_net.h"

namespace sogtest {

/// The guards of a condition such as `p >= 2 and not q`: comparisons of one place with a number,
/// joined by `and` or `&`. A bare place means that it is marked. Throws InputError.
std::vector<Effect> parse_condition(const PetriNet& model, const std::string& text);

}  // namespace sogtest
