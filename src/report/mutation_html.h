#pragma once

#include "formats/source.h"
#include "report/html.h"

namespace sogtest {

/// The score of each operator and the survivors with their traces, from what `mutate --json`
/// printed. Throws InputError, also if that names another suite than the one with this fingerprint.
HtmlSection mutation_section(const Source& summary, const std::string& suite_fingerprint);

}  // namespace sogtest
