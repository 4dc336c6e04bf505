#include "mutation/alphabet.h"

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "conformance/moves.h"
#include "model/automaton.h"
#include "suite/actions.h"

namespace sogtest::mutation {
namespace {

/// Whether the item accepts every line that the other stands for.
bool covers(const Expectation& item, const Expectation& other) {
  Variables captured;
  return (item.kind() == other.kind() && item.text() == other.text()) ||
         (other.is_literal() && item.matches(other.text().text(), {}, captured));
}

Likeness likeness_of(const Response& seen, const Response& expected) {
  if (seen.channel != expected.channel) return Likeness::none;
  if (std::ranges::equal(expected.items, seen.items, covers)) return Likeness::certain;
  const auto [in_seen, in_expected] =
      std::ranges::mismatch(seen.items, expected.items, &Expectation::may_overlap);
  // The lines that one of them has over may be taken for another output.
  const bool agree = in_seen == seen.items.end() || in_expected == expected.items.end();
  return agree ? Likeness::possible : Likeness::none;
}

bool is_fixed_line(const Response& response) {
  return response.items.size() == 1 && response.items.front().is_literal();
}

std::string key_of(const Response& response) {
  std::string key = std::to_string(response.channel);
  for (const Expectation& item : response.items)
    key += fmt::format("\n{}{:d}{}", index_of(item.kind()), item.is_literal(), item.text().text());
  return key;
}

std::string text_of(const Response& response) {
  std::vector<std::string> lines;
  for (const Expectation& item : response.items)
    lines.push_back(item.kind() == Expectation::Kind::close ? "(close)" : item.text().text());
  return fmt::format("{}", fmt::join(lines, " "));
}

}  // namespace

Alphabet::Alphabet(const Specification& specification)
    : bound_{.bindings = specification.bindings}, labels_(specification.model->labels()) {
  const Wire wire(specification);
  if (!bound_.bindings.labels.empty()) merge_inputs(wire);
  for (const LabelId label : labels_.ids())
    add(labels_[label], specification.actions[label], wire[label]);
}

void Alphabet::merge_inputs(const Wire& wire) {
  const Moves moves(wire);
  std::unordered_map<InputId, Message> senders;
  // Each label names at most one input.
  boost::disjoint_sets_with_storage<> sets(labels_.size());
  for (const TransitionId t : wire.model().transitions()) {
    const std::optional<std::string>& name = wire.specification().action(t).send;
    if (!name) continue;
    const Message first = senders.try_emplace(moves.input_of(t), named(*name)).first->second;
    sets.union_set(index_of(named(*name)), index_of(first));
  }
  for (auto& entry : by_name_)
    entry.second = static_cast<Message>(sets.find_set(index_of(entry.second)));
}

void Alphabet::add(const std::string& label, const Action& action, const Exchange& exchange) {
  Meaning meaning{.is_quiet = !action.send && exchange.expects_silence()};
  const bool has_no_output_name = action == Action{label, "ok"};
  if (exchange.expects_lines()) {
    const Response& response = exchange.response.value();
    meaning.output =
        output(has_no_output_name ? text_of(response) : action.expect.value(), response);
  }
  if (action.send) {
    meaning.input = named(*action.send);
    const bool is_call =
        has_no_output_name && meaning.output != nothing && name(meaning.output) == "ok";
    messages_[meaning.input].is_call &= is_call;
  }
  meanings_.add(meaning);
}

/// Nothing if all of its lines are ignored.
Message Alphabet::output(std::string name, Response response) {
  bool may_be_ignored = false;
  for (const Expectation& ignored : bound_.bindings.ignored) {
    std::erase_if(response.items, [&](const Expectation& item) { return covers(ignored, item); });
    may_be_ignored |= !response.items.empty() && ignored.may_overlap(response.items.front());
  }
  if (response.items.empty()) return nothing;
  const auto [known, is_new] = by_response_.try_emplace(key_of(response));
  if (!is_new) return known->second;

  const Message added = messages_.add({std::move(name), response, {}, may_be_ignored});
  const auto compare = [&](Message seen, Message expected) {
    const Likeness likeness = likeness_of(messages_[seen].response, messages_[expected].response);
    if (likeness != Likeness::none) messages_[expected].lookalikes.push_back({seen, likeness});
  };
  for (const Message other : is_fixed_line(response) ? loose_outputs_ : outputs_) {
    compare(added, other);
    compare(other, added);
  }
  outputs_.push_back(added);
  if (!is_fixed_line(response)) loose_outputs_.push_back(added);
  return known->second = added;
}

LabelId Alphabet::label(const std::string& name) {
  const LabelId label = labels_.intern(name);
  if (index_of(label) < meanings_.size()) return label;
  AutomatonDrawing alone{.initial = outside};
  const LabelId only = alone.labels.intern(name);
  bound_.actions = read_actions(alone.labels, {.style = labels_.style});
  bound_.model = std::make_shared<Automaton>(std::move(alone));
  add(name, bound_.actions[only], Wire(bound_)[only]);
  return label;
}

Message Alphabet::named(const std::string& name) {
  const auto [entry, is_new] = by_name_.try_emplace(name);
  if (is_new) entry->second = messages_.add({name});
  return entry->second;
}

bool Alphabet::closes_channel(Message output) const {
  return output != nothing &&
         messages_[output].response.items.back().kind() == Expectation::Kind::close;
}

Likeness Alphabet::likeness(Message seen, Message expected) const {
  if (seen == expected) return Likeness::certain;
  if (seen == nothing) return Likeness::none;
  if (messages_[seen].may_be_ignored) return Likeness::possible;
  if (expected == nothing) return Likeness::none;
  // The expected output may still be on its way.
  if (channel(seen) != channel(expected)) return Likeness::possible;
  const auto found = std::ranges::find(lookalikes(expected), seen, &Lookalike::output);
  return found == lookalikes(expected).end() ? Likeness::none : found->likeness;
}

}  // namespace sogtest::mutation
