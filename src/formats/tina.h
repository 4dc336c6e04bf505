#pragma once

#include "formats/read_options.h"
#include "formats/source.h"
#include "model/petri_net.h"

namespace sogtest {

/// Reads a net in the text format of the Tina toolbox. Throws InputError.
NetDrawing read_tina(const Source& source, const ReadOptions& options);

}  // namespace sogtest
