#pragma once

#include <set>
#include <string>
#include <vector>

#include "suite/expectation.h"

namespace sogtest {

/// What a bindings file says about values, wherever it says it.
struct BindingTexts {
  std::vector<TextTemplate> texts;  ///< Every line and pattern, sent or expected.
  std::vector<Expectation> expectations;
  std::set<std::string> variables;  ///< Parameters and named groups.
};

/// A sentence for each thing that is allowed, as some protocol may need it, but was hardly meant.
std::vector<std::string> warnings_about(const BindingTexts& bindings);

/// The advice for an expected line that looks like a pattern; empty if it does not.
std::string advice_on_plain_pattern(const Expectation& item);

}  // namespace sogtest
