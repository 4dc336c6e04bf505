#include "explore/narration.h"

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest::exploration {

std::string Narrator::operator()(ValueId value) const {
  constexpr std::size_t longest = 300;
  const std::string& json = values_->json(value);
  if (json.size() <= longest) return json;
  return json.substr(0, valid_utf8_length(std::string_view(json).substr(0, longest))) + "...";
}

std::string Narrator::operator()(LocalState state) const {
  const std::string memory = "state " + (*this)(state.memory);
  return state.disk == ValueId::null ? memory : memory + " with disk " + (*this)(state.disk);
}

std::string Narrator::operator()(const Step& step) const {
  const std::string& node = cluster_->name(step.node);
  const std::string& from = cluster_->name(step.from);
  if (step.is_notice()) return fmt::format("{} learns that {} is down", node, from);
  if (step.is_delivery()) return fmt::format("{} gets {} from {}", node, (*this)(step.value), from);
  if (step.kind == Step::Kind::start) return node + " starts";
  return node + (step.kind == Step::Kind::crash ? " crashes" : " reboots");
}

std::string Narrator::operator()(const Reaction& reaction) const {
  std::string text;
  for (const Send& send : reaction.sends)
    text += fmt::format("sends {} to {}; ", (*this)(send.message), cluster_->name(send.to));
  for (const ValueId event : reaction.events) text += fmt::format("event {}; ", (*this)(event));
  return text + (*this)(reaction.after);
}

std::string Narrator::history(std::span<const Turn> turns) const {
  constexpr std::size_t most_lines = 20;
  std::string text;
  std::size_t lines = 0;
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    if (turn->step.node != turns.back().step.node) continue;
    if (++lines > most_lines) return "\n    ..." + text;
    text.insert(0, "\n    " + (*this)(turn->step));
    if (!turn->step.is_delivery()) break;
  }
  return text;
}

}  // namespace sogtest::exploration
