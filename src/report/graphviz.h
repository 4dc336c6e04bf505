#pragma once

#include <optional>
#include <string>

namespace sogtest {

/// The DOT graph laid out by Graphviz, as an SVG file; nothing if that fails or takes too long.
/// The process must have no other thread. Throws EnvironmentError.
std::optional<std::string> laid_out(const std::string& dot);

}  // namespace sogtest
