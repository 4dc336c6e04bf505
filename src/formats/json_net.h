#pragma once

#include "formats/json_reader.h"
#include "formats/json_writer.h"
#include "model/petri_net.h"

namespace sogtest {

/// The members of a JSON model whose type is `net`.
void write_json_net(const PetriNet& net, JsonWriter& json);
NetDrawing read_json_net(const JsonValue& object);

}  // namespace sogtest
