#pragma once

#include <string>

#include "suite/text_template.h"

namespace sogtest {

/// An expression for the text, in ASCII. `identifier_of` gives each variable's.
std::string ttcn3_string(const TextTemplate& text, const TextTemplate::Lookup& identifier_of = {});

/// The part of a pattern that matches just this character.
std::string ttcn3_character(char32_t c);

}  // namespace sogtest
