#include "formats/mealy_label.h"

namespace sogtest {
namespace {

/// Whether outputs have steps of their own, and each `/` is inside one marked message. `?a/!x` is
/// two messages.
bool marks_rule_out_mealy(const Labels& labels) {
  const auto is_marked = [](std::string_view text) {
    return text.starts_with('?') || text.starts_with('!');
  };
  bool has_output = false;
  for (const LabelId label : labels.ids()) {
    const auto step = split_mealy_label(labels[label]);
    if (step && (!is_marked(step->input) || is_marked(step->output))) return false;
    has_output |= labels[label].starts_with('!');
  }
  return has_output;
}

}  // namespace

bool is_message(const std::string& label) {
  return label != Labels::internal && !Labels::is_silence(label);
}

std::optional<LabelStyle> evident_style(const Labels& labels) {
  bool has_slash = false;
  bool has_other = false;
  for (const LabelId label : labels.ids()) {
    if (is_message(labels[label]))
      (split_mealy_label(labels[label]) ? has_slash : has_other) = true;
  }
  if (has_slash && !has_other) return LabelStyle::mealy;
  if (has_slash && !marks_rule_out_mealy(labels)) return std::nullopt;
  return LabelStyle::io;
}

}  // namespace sogtest
