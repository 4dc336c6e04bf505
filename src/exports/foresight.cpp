#include "exports/foresight.h"

#include <algorithm>

#include <fmt/core.h>

#include "suite/unset_values.h"
#include "support/errors.h"
#include "support/sorting.h"
#include "support/text.h"

namespace sogtest {
namespace {

[[noreturn]] void refuse_capture(const std::string& name) {
  throw InputError(fmt::format(
      "the value of ${{{}}} would depend on which of several outputs the system meant", name));
}

}  // namespace

Foresight::Foresight(const Moves& moves, Vocabulary& vocabulary)
    : wire_(&moves.wire()),
      vocabulary_(&vocabulary),
      tracker_(moves, [this](const Expectation& item, const std::string& line,
                             const Variables& variables, Variables& captured) {
        return matches(item, static_cast<ClassId>(std::stoul(line)), variables, captured);
      }) {
  const Bindings& bindings = wire_->bindings();
  for (const std::string& name : names_set_up(bindings)) initial_[name] = unknown_value;
  for (const auto& entry : bindings.labels) {
    for (const Expectation& item : entry.second.response.value_or(Response()).items) {
      lasting_.insert(item.text().names().begin(), item.text().names().end());
      for (const std::string& name : item.captures()) lasting_.insert(name);
    }
  }
}

void Foresight::restart() {
  tracker_.restart(initial_);
}

const std::string& Foresight::label_of(TransitionId transition) const {
  return wire_->model().labels()[wire_->model().label(transition)];
}

std::optional<AwaitedId> Foresight::awaited(const TrackedState& state, TransitionId transition,
                                            std::size_t item) {
  return vocabulary_->add((*wire_)[transition].response->items[item], *state.variables);
}

Offer Foresight::offer() {
  Offer offer{.silence = tracker_.allows_silence()};
  tracker_.for_each_next_output([&](const TrackedState& state, TransitionId t, std::size_t item) {
    const Exchange& exchange = (*wire_)[t];
    offer.patience.raise(exchange.timeout);
    if (const auto id = awaited(state, t, item))
      offer.lines[exchange.response->channel].push_back(*id);
  });
  for (std::vector<AwaitedId>& lines : offer.lines) sort_and_merge(lines);
  return offer;
}

SentId Foresight::send(const TrackedState& lead, TransitionId transition, Variables arguments) {
  Variables values = arguments;
  values.insert(lead.variables->begin(), lead.variables->end());
  const auto sent = vocabulary_->add(*(*wire_)[transition].stimulus, values);
  if (!sent)
    throw LimitReached(quote(label_of(transition)) + " sends a value that no reply has given");
  tracker_.sent(transition, std::move(arguments));
  return *sent;
}

/// A run keeps one value for each variable, where the tracker keeps one in each state. So a value
/// may be replaced only if every state replaces it, and at the same time.
bool Foresight::receive(Channel channel, ClassId lines) {
  const std::vector<AwaitedId> items = (*vocabulary_)[lines].all_of;
  if ((*vocabulary_)[items.front()].item.kind() == Expectation::Kind::close)
    return tracker_.received(channel, std::nullopt);
  std::set<std::string> captured;
  std::optional<std::string> replaced;
  for (const AwaitedId item : items) {
    for (const std::string& name : (*vocabulary_)[item].item.captures()) {
      if (!captured.insert(name).second) refuse_capture(name);
      for (const TrackedState& state : tracker_.states()) {
        if (state.variables->contains(name)) replaced = name;
      }
    }
  }
  if (!tracker_.received(channel, std::to_string(index_of(lines)))) return false;
  const bool is_read_by_all = tracker_.knowledge().lines[channel].kept().empty();
  if (replaced && (items.size() > 1 || !is_read_by_all)) refuse_capture(*replaced);
  return true;
}

bool Foresight::matches(const Expectation& item, ClassId lines, const Variables& variables,
                        Variables& captured) {
  const std::optional<AwaitedId> id = vocabulary_->add(item, variables);
  if (!id || !vocabulary_->may_fit(lines, *id)) return false;
  for (const std::string& name : item.captures()) {
    if (std::ranges::count((*vocabulary_)[lines].all_of, *id) == 0) refuse_capture(name);
    captured[name] = unknown_value;
  }
  return true;
}

}  // namespace sogtest
