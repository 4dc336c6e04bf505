#pragma once

#include <optional>
#include <string_view>

#include "model/model.h"
#include "support/text.h"

namespace sogtest {

struct MealyLabel {
  std::string_view input;
  std::string_view output;
};

/// The trimmed sides of the label's first `/`, if it has one.
inline std::optional<MealyLabel> split_mealy_label(std::string_view label) {
  const std::size_t slash = label.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  return MealyLabel{trimmed(label.substr(0, slash)), trimmed(label.substr(slash + 1))};
}

/// Whether the label is neither internal nor silence.
bool is_message(const std::string& label);

/// How an automaton's labels are read if nothing says so; nothing if that is ambiguous.
std::optional<LabelStyle> evident_style(const Labels& labels);

}  // namespace sogtest
