#pragma once

#include "formats/source.h"
#include "model/petri_net.h"

namespace sogtest {

/// Reads the place/transition dialect of PROD `.net`. Throws InputError.
NetDrawing read_prod(const Source& source);

}  // namespace sogtest
