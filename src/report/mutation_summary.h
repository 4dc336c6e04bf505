#pragma once

#include <string>

#include "mutation/study.h"

namespace sogtest {

/// The scores, and the first survivors, for a terminal.
std::string describe(const mutation::Study& study, std::size_t max_survivors);

/// As `schemas/mutation.schema.json` describes it. With `lists_all`, it names each mutant's fate.
std::string mutation_json(const mutation::Study& study, const std::string& suite_fingerprint,
                          bool lists_all);

}  // namespace sogtest
