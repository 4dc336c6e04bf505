#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "model/automaton.h"
#include "model/petri_net.h"
#include "plan/plan.h"

namespace sogtest::oracle {

using Targets = std::set<std::string>;

/// Five states, from "0", and nine edges with the inputs ?0 to ?2.
std::shared_ptr<const Automaton> random_automaton(std::uint64_t seed);

// The targets that a path meets, by the definition of each criterion.
Targets met_by(const Automaton& automaton, const Path& path, Criterion criterion);
Targets pairs_along(const PetriNet& model, const Path& path);
Targets places_along(const NetDrawing& net, const Path& path);

/// All that the paths of up to `depth` steps meet.
Targets met_within(const NetDrawing& net, std::size_t depth,
                   const std::function<Targets(const Path&)>& met);

}  // namespace sogtest::oracle
