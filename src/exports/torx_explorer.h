#pragma once

#include "conformance/link.h"
#include "suite/specification.h"

namespace sogtest {

/// Answers the TorX explorer protocol, by which JTorX walks a model lazily, until told to quit or
/// the link ends. Throws InputError for a label that the protocol cannot carry.
void serve_torx_explorer(const Specification& specification, Link& link);

}  // namespace sogtest
