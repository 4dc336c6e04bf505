#pragma once

#include "symbolic/encoding.h"

namespace sogtest {

/// The markings of a set that enable no transition of the net.
Bdd deadlocks_in(Buddy& buddy, const Encoding& encoding, const Bdd& set);

}  // namespace sogtest
