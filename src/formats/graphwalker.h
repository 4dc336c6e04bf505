#pragma once

#include "formats/json_reader.h"
#include "formats/read_options.h"
#include "model/automaton.h"

namespace sogtest {

/// Reads all the models of a GraphWalker file as one automaton. Throws InputError.
AutomatonDrawing read_graphwalker(const JsonValue& root, const ReadOptions& options);

}  // namespace sogtest
