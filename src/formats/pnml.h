#pragma once

#include <string>

#include "formats/read_options.h"
#include "model/petri_net.h"

namespace sogtest {

class XmlFile;

/// Reads a place/transition net from PNML. Throws InputError, also for any construct that could
/// change behaviour and is not honoured.
NetDrawing read_pnml(const XmlFile& file, const ReadOptions& options);

/// Ids that XML does not allow are replaced; the names keep them.
std::string write_pnml(const NetDrawing& net);

}  // namespace sogtest
