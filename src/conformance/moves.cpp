#include "conformance/moves.h"

#include <algorithm>

namespace sogtest {
namespace {

std::string key_of(const Stimulus& stimulus) {
  std::string key(1, static_cast<char>(stimulus.channel));
  for (const TextTemplate& line : stimulus.lines) key.append(line.text()) += '\n';
  return key + stimulus.bytes;
}

/// Walks whichever is shorter: the group, which is sorted, or the enabled transitions.
template <class IsInGroup>
std::vector<TransitionId> enabled_among(const Execution& run,
                                        const std::vector<TransitionId>& group,
                                        IsInGroup is_in_group) {
  std::vector<TransitionId> found;
  if (group.size() <= 1 || group.size() <= run.enabled().size()) {
    std::ranges::copy_if(group, std::back_inserter(found),
                         [&](TransitionId t) { return run.is_enabled(t); });
  } else {
    std::ranges::copy_if(run.enabled(), std::back_inserter(found), is_in_group);
    std::ranges::sort(found);
  }
  return found;
}

}  // namespace

Moves::Moves(const Wire& wire) : wire_(&wire), inputs_(wire.model().labels().size()) {
  for (const LabelId label : inputs_.ids()) {
    if (!wire[label].stimulus) continue;
    inputs_[label] =
        input_ids_
            .try_emplace(key_of(*wire[label].stimulus), static_cast<InputId>(input_ids_.size()))
            .first->second;
  }
  by_input_.resize(input_ids_.size());
  for (const TransitionId transition : wire.model().transitions()) {
    const Exchange& exchange = wire[transition];
    if (exchange.stimulus) {
      by_input_[input_of(transition)].push_back(transition);
    } else if (exchange.expects_lines()) {
      const Expectation& first = exchange.response->items.front();
      (first.is_literal() ? by_first_line_[first.text().text()] : loose_outputs_)
          .push_back(transition);
      outputs_.push_back(transition);
    } else {
      (exchange.response ? quiet_ : internal_).push_back(transition);
    }
  }
}

std::optional<InputId> Moves::input_named(const std::string& line) const {
  const auto entry = input_ids_.find(key_of({0, {TextTemplate(line)}}));
  return entry == input_ids_.end() ? std::nullopt : std::optional(entry->second);
}

std::vector<TransitionId> Moves::enabled_in(const Execution& run, const Group& group) {
  return enabled_among(run, group,
                       [&](TransitionId t) { return std::ranges::binary_search(group, t); });
}

std::vector<TransitionId> Moves::accepting(const Execution& run, InputId input) const {
  return enabled_among(run, by_input_[input], [&](TransitionId t) {
    return (*wire_)[t].stimulus && input_of(t) == input;
  });
}

std::vector<TransitionId> Moves::emitting(const Execution& run, const std::string& line) const {
  std::vector<TransitionId> found = enabled_in(run, loose_outputs_);
  if (const auto group = by_first_line_.find(line); group != by_first_line_.end()) {
    std::ranges::copy(enabled_in(run, group->second), std::back_inserter(found));
  }
  return found;
}

}  // namespace sogtest
