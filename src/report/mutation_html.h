#pragma once

#include "formats/source.h"
#include "report/html.h"

namespace sogtest {

/// The score of each operator and the survivors with their traces, from what `mutate --json`
/// printed. Throws InputError.
HtmlSection mutation_section(const Source& summary);

}  // namespace sogtest
