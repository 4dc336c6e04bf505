#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "conformance/connection.h"
#include "conformance/moves.h"

namespace sogtest {

/// Plays the model as a conforming system until the connection ends, choosing by seed wherever the
/// model leaves a choice. An input that the current state does not specify goes to `on_ignored`.
void play(const Moves& moves, Connection& connection, std::uint64_t seed,
          const std::function<void(const std::string& input)>& on_ignored);

}  // namespace sogtest
