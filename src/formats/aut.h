#pragma once

#include <string>

#include "formats/read_options.h"
#include "formats/source.h"
#include "model/automaton.h"

namespace sogtest {

/// Reads an Aldebaran file. Throws InputError.
AutomatonDrawing read_aut(const Source& source, const ReadOptions& options);

/// Writes a plain automaton, with its states numbered. Throws InputError for a visible label `i`.
std::string write_aut(const Automaton& automaton);

}  // namespace sogtest
