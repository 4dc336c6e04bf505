#include "suite/specification.h"

namespace sogtest {
namespace {

Exchange exchange_of(const std::string& label, const Action& action, const Bindings& bindings,
                     bool keeps_marks) {
  const auto bound = [&](const std::string& name) -> const Exchange& {
    static const Exchange unbound;
    const auto entry = bindings.labels.find(name);
    return entry == bindings.labels.end() ? unbound : entry->second;
  };
  const auto plain = [&](char mark, const std::string& message) {
    const bool is_marked = label.starts_with(mark) || label.ends_with(mark);
    return TextTemplate(!keeps_marks ? message : is_marked ? label : mark + message);
  };
  const Exchange& own = bound(label);
  Exchange exchange{.timeout = own.timeout};
  if (action.send) {
    const Exchange& input = own.stimulus ? own : bound(*action.send);
    const Channel channel = own.response ? own.response->channel : 0;
    exchange.stimulus = input.stimulus.value_or(Stimulus{channel, {plain('?', *action.send)}});
  }
  if (action.expect) {
    const Exchange& output = own.response ? own : bound(*action.expect);
    exchange.response = output.response.value_or(
        Response{0, {{Expectation::Kind::text, plain('!', *action.expect)}}});
    // An answer comes back on the connection that asked.
    if (exchange.stimulus) exchange.response->channel = exchange.stimulus->channel;
    if (!exchange.timeout) exchange.timeout = bound(*action.expect).timeout;
  }
  if (action.send && !exchange.timeout) exchange.timeout = bound(*action.send).timeout;
  if (action.quiet) exchange.response.emplace();
  return exchange;
}

}  // namespace

Wire::Wire(const Specification& specification, bool keeps_marks) : specification_(&specification) {
  const Labels& labels = model().labels();
  exchanges_.reserve(labels.size());
  for (const LabelId label : labels.ids()) {
    exchanges_.add(
        exchange_of(labels[label], specification.actions[label], bindings(), keeps_marks));
  }
}

}  // namespace sogtest
