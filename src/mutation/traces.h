#pragma once

#include <optional>

#include "mutation/pair_search.h"

namespace sogtest::mutation {

/// What passes on the wire along a path of the model.
Trace trace_of(const Path& path, const Model& model, const Alphabet& alphabet);

/// A shortest path of the model that shows the trace; its last step may owe one more output.
/// Silence needs no step.
std::optional<Path> path_showing(const Trace& trace, const Variant& model,
                                 std::span<const TransitionId> avoided);

}  // namespace sogtest::mutation
