#pragma once

#include "formats/source.h"

namespace sogtest {

/// Refuses the DOT on which cgraph would spend time or memory out of all proportion to the text, as
/// nothing can stop cgraph within a statement. Syntax errors are left to it. Throws InputError.
void check_dot_limits(const Source& source);

}  // namespace sogtest
