#pragma once

#include <string>

#include "formats/read_options.h"
#include "formats/source.h"
#include "model/automaton.h"

namespace sogtest {

/// Reads an automaton from a Graphviz digraph. Throws InputError.
AutomatonDrawing read_dot(const Source& source, const ReadOptions& options);

/// The text in quotes, as Graphviz shows it and `read_dot` takes it back.
std::string dot_string(std::string text);

/// Writes a plain automaton, with its initial state first and marked by a pseudo-node.
std::string write_dot(const Automaton& automaton);

}  // namespace sogtest
