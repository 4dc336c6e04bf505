#pragma once

#include "formats/source.h"

namespace sogtest::mutation {

// The files of the folder `operators`.
Source automaton_operators();
Source mealy_operators();
Source net_operators();

}  // namespace sogtest::mutation
