#include "suite/steps.h"

#include <boost/algorithm/hex.hpp>

namespace sogtest {
namespace {

Step step_of(Step::Kind kind, const TextTemplate& text, Channel channel, const Variables& values) {
  if (text.names().empty()) return {kind, text.text(), false, channel};
  const TextTemplate filled = text.with(values);
  return {kind, filled.text(), !filled.names().empty(), channel};
}

Step step_of(const Expectation& item, Channel channel, const Variables& values) {
  if (item.kind() == Expectation::Kind::close)
    return {Step::Kind::expect_close, {}, false, channel};
  if (item.kind() == Expectation::Kind::text)
    return step_of(Step::Kind::expect, item.text(), channel, values);
  Variables quoted;
  for (const auto& [name, value] : values) quoted[name] = as_pattern(value);
  return step_of(Step::Kind::expect_pattern, item.text(), channel, quoted);
}

}  // namespace

StepKeys keys_of(Step::Kind kind) {
  constexpr std::array<StepKeys, 6> keys{{{"send", nullptr},
                                          {"send", "hex"},
                                          {"expect", nullptr},
                                          {"expect", "pattern"},
                                          {"expect", "close"},
                                          {nullptr, "quiet"}}};
  return keys.at(index_of(kind));
}

const std::vector<Step>& StepLister::next(TransitionId transition, const Variables* arguments) {
  steps_.clear();
  const Exchange& exchange = (*wire_)[transition];
  if (arguments != nullptr) {
    for (const auto& [name, value] : *arguments) values_[name] = value;
  }
  if (const auto& stimulus = exchange.stimulus) {
    for (const TextTemplate& line : stimulus->lines)
      steps_.push_back(step_of(Step::Kind::send, line, stimulus->channel, values_));
    if (steps_.empty())
      steps_.push_back({Step::Kind::send_hex, boost::algorithm::hex_lower(stimulus->bytes), false,
                        stimulus->channel});
    steps_.front().values = arguments;
  }
  if (exchange.expects_silence()) steps_.push_back({Step::Kind::quiet});
  if (!exchange.expects_lines()) return steps_;
  for (const Expectation& item : exchange.response->items) {
    steps_.push_back(step_of(item, exchange.response->channel, values_));
    for (const std::string& name : item.captures()) values_.erase(name);
  }
  return steps_;
}

}  // namespace sogtest
