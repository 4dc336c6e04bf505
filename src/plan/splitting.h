#pragma once

#include <span>
#include <vector>

#include "model/model.h"

namespace sogtest {

/// A path to the same state that visits no state twice.
Path without_loops(Execution& run, std::span<const TransitionId> path);

/// Cuts long paths into pieces until there are `count`, or no cut would make a path shorter. A
/// piece starts with a loop-free way to where it begins, and then repeats one step, so that every
/// transition still fires in the same state and after the same one.
void split_paths(const Model& model, std::size_t count, std::vector<Path>& paths);

}  // namespace sogtest
