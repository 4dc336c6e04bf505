#pragma once

#include "formats/source.h"
#include "model/petri_net.h"

namespace sogtest {

/// Reads a place/transition net from PNML. Throws InputError, also for any construct that could
/// change behaviour and is not honoured.
NetDrawing read_pnml(const Source& source);

}  // namespace sogtest
