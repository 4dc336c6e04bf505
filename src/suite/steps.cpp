#include "suite/steps.h"

#include <boost/algorithm/hex.hpp>

namespace sogtest {
namespace {

Step step_of(Step::Kind kind, const TextTemplate& text, Channel channel) {
  return {kind, text.text(), !text.names().empty(), channel};
}

Step step_of(const Expectation& item, Channel channel, const Variables& values) {
  constexpr std::array kinds{Step::Kind::expect, Step::Kind::expect_pattern,
                             Step::Kind::expect_close};
  const Step::Kind kind = kinds.at(index_of(item.kind()));
  if (item.text().names().empty()) return step_of(kind, item.text(), channel);
  return step_of(kind, item.text_with(values), channel);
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
  if (arguments != nullptr) overwrite(values_, *arguments);
  if (const auto& stimulus = exchange.stimulus) {
    for (const TextTemplate& line : stimulus->lines)
      steps_.push_back(step_of(Step::Kind::send, line.with(values_), stimulus->channel));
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
