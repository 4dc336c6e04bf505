#pragma once

#include "symbolic/encoding.h"

namespace sogtest {

/// The fewest bits that hold the initial marking, and one firing's worth of tokens.
Widths narrowest_widths(const Net& net);

/// Bits for what a short random walk sees. It is only a guess: a place that overflows is widened.
Widths likely_widths(const Net& net, Budget& budget);

/// Gives the places at least `extra` more bits. Throws TokenOverflow if one is as wide as can be.
void widen(Widths& widths, const PlaceSet& places, int extra);

}  // namespace sogtest
