#pragma once

#include <map>
#include <string>

#include "suite/text_template.h"

namespace sogtest {

struct Ttcn3Pattern {
  std::string expression;
  /// The number that `regexp` knows each named group by.
  std::map<std::string, std::size_t> groups;
};

/// Translates a valid RE2 pattern. `identifier_of` names a value that holds a pattern for each
/// variable. Throws InputError, naming the construct, if TTCN-3 has no equal.
Ttcn3Pattern ttcn3_pattern(const TextTemplate& pattern, const TextTemplate::Lookup& identifier_of);

}  // namespace sogtest
