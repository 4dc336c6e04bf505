#pragma once

#include "formats/json_reader.h"
#include "formats/json_writer.h"
#include "formats/read_options.h"
#include "model/automaton.h"

namespace sogtest {

/// The members of a JSON model whose type is `automaton`.
void write_json_automaton(const Automaton& automaton, JsonWriter& json);
AutomatonDrawing read_json_automaton(const JsonValue& object, ReadOptions options);

}  // namespace sogtest
