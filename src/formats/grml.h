#pragma once

#include <memory>
#include <string>

#include "formats/read_options.h"
#include "formats/xml.h"
#include "model/automaton.h"
#include "model/petri_net.h"

namespace sogtest {

/// Reads a CosyVerif model: a net, an automaton or a plain graph. Throws InputError.
std::shared_ptr<const Model> read_grml(const XmlFile& file, const ReadOptions& options);

/// Throws InputError for a capacity or a reset arc, which GrML's nets do not have.
std::string write_grml(const NetDrawing& net);
/// The automaton must be plain.
std::string write_grml(const Automaton& automaton);

}  // namespace sogtest
