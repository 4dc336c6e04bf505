#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/petri_net.h"

namespace sogtest {

/// The transitions whose id or label matches one of the patterns, in rising order.
/// Throws InputError, naming `option`, for a pattern that matches none.
std::vector<TransitionId> select_transitions(const Model& model, std::string_view option,
                                             const std::vector<std::string>& patterns);

/// The transitions that the patterns name, or the structural set if there are no patterns.
std::vector<TransitionId> select_observable(const PetriNet& model,
                                            const std::vector<std::string>& patterns);

}  // namespace sogtest
