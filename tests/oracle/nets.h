#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/petri_net.h"

namespace sogtest::oracle {

/// A small net with every kind of arc, capacities, and weights. Most are bounded.
NetDrawing random_net(std::uint64_t seed);

/// The dining philosophers of Klai et al. (TAP 2023).
NetDrawing philosophers(std::size_t count);

/// A net from a short notation, one transition a line: `name: inputs -> outputs`. An arc is `p` or
/// `2*p`; an input may also be `?p` (read), `!p` (inhibitor) or `~p` (reset). The line
/// `start: p 3*q` is the initial marking. Text after `#` in a name is left out of the label.
NetDrawing net_of(const std::string& text);

std::vector<std::string> names_of(const Model& model, const Path& path);

}  // namespace sogtest::oracle
