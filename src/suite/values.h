#pragma once

#include <string>
#include <vector>

#include "suite/suite.h"

namespace sogtest {

/// Whether a test's step has a declared value for each parameter that the exchange sends, and no
/// other.
bool has_fitting_values(const Test& test, std::size_t step, const Exchange& exchange,
                        const Bindings& bindings);

/// The values, or pairs of values if the bindings ask for those, that a label of the tests should
/// send and does not, in words.
std::vector<std::string> unsent_values(const Suite& suite);

/// Gives values to each step that has none that fit, and adds steps and tests until none is unsent.
/// Tests that have an id get no more steps. Within a test, a parameter takes the same value twice
/// in a row only where it finds no other way to send them all.
void deal_missing_values(Suite& suite);

}  // namespace sogtest
