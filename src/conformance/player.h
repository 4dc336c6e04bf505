#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "conformance/link.h"
#include "conformance/moves.h"

namespace sogtest {

/// Plays a model without bindings as a conforming system until the link ends, choosing by seed
/// wherever the model leaves a choice. An input that the current state does not specify goes to
/// `on_ignored`. A finite automaton takes all its choices at once, and answers questions about
/// words.
void play(const Moves& moves, Link& link, std::uint64_t seed,
          const std::function<void(const std::string& input)>& on_ignored);

}  // namespace sogtest
