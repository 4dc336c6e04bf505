#include "conformance/script.h"

namespace sogtest {
namespace {

using Kind = Observation::Kind;

/// A null item stands for silence.
bool fits(const Observation& seen, Channel channel, const Expectation* item, Variables& values) {
  if (item == nullptr) return seen.kind == Kind::silence;
  if (seen.channel != channel) return false;
  if (seen.kind == Kind::closed) return item->kind() == Expectation::Kind::close;
  Variables captured;
  if (seen.kind != Kind::line || !item->matches(seen.line, values, captured)) return false;
  overwrite(values, captured);
  return true;
}

std::optional<Surprise> await(LineTalk& talk, Channel channel, const Expectation* item,
                              Duration timeout, Variables& values, const Excuse& excuse) {
  const bool hears_all = excuse || item == nullptr;
  for (;;) {
    Observation seen =
        talk.receive_on(hears_all ? std::nullopt : std::optional(channel), timeout, values);
    if (fits(seen, channel, item, values)) return std::nullopt;
    if (seen.kind == Kind::silence || !excuse || !excuse(seen, timeout))
      return Surprise{std::move(seen), timeout,
                      item != nullptr ? item->describe(values) : "silence"};
  }
}

}  // namespace

std::optional<Surprise> run_script(LineTalk& talk, std::span<const Exchange> script,
                                   Duration timeout, Variables& values, const Excuse& excuse) {
  for (const Exchange& exchange : script) {
    const auto wait_for = [&](const Expectation* item) {
      return await(talk, exchange.channel(), item, exchange.timeout.value_or(timeout), values,
                   excuse);
    };
    if (exchange.stimulus) talk.send(*exchange.stimulus, values);
    if (auto surprise = exchange.expects_silence() ? wait_for(nullptr) : std::nullopt)
      return surprise;
    if (!exchange.response) continue;
    for (const Expectation& item : exchange.response->items) {
      if (auto surprise = wait_for(&item)) return surprise;
    }
  }
  return std::nullopt;
}

}  // namespace sogtest
