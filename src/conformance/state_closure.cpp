#include "conformance/state_closure.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest {

void StateClosure::clear() {
  index_.clear();
  states_.clear();
  pending_.clear();
  refused_.clear();
  internal_steps_.clear();
}

void StateClosure::add(TrackedState state, std::optional<std::size_t> internal_source) {
  states_.push_back(std::move(state));
  const auto [entry, is_new] = index_.insert(states_.size() - 1);
  if (internal_source) internal_steps_.emplace(*entry, *internal_source);
  if (is_new) {
    if (size() > max_states)
      throw LimitReached(fmt::format("the system may be in more than {} states", max_states));
    pending_.push_back(*entry);
    refused_.push_back(0);
    return;
  }
  TrackedState& known = states_[*entry];
  const TrackedState& other = states_.back();
  const auto dropped = std::erase_if(
      known.fired, [&](TransitionId t) { return !std::ranges::binary_search(other.fired, t); });
  const bool is_further = other.plan_position > known.plan_position;
  if (is_further)
    std::tie(known.plan_position, known.history) = std::pair(other.plan_position, other.history);
  if (dropped > 0 || is_further) pending_.push_back(*entry);
  states_.pop_back();
}

std::optional<std::size_t> StateClosure::take_pending() {
  if (pending_.empty()) return std::nullopt;
  const std::size_t index = pending_.back();
  pending_.pop_back();
  return index;
}

bool StateClosure::has_unspecified_input() {
  for (std::size_t index = 0; index < size() && !internal_steps_.empty(); ++index)
    pending_.push_back(index);
  while (const auto target = take_pending()) {
    for (auto step = internal_steps_.lower_bound({*target, 0});
         step != internal_steps_.end() && step->first == *target; ++step) {
      const Channels refused = refused_[step->second] & refused_[*target];
      if (std::exchange(refused_[step->second], refused) != refused)
        pending_.push_back(step->second);
    }
  }
  return std::ranges::any_of(refused_, [](Channels channels) { return channels != 0; });
}

/// Peels off the states whose internal steps all come to an end.
void StateClosure::mark_divergence() {
  if (internal_steps_.empty()) return;
  std::vector<std::size_t> exits(size());
  for (const auto& step : internal_steps_) ++exits[step.second];
  for (std::size_t index = 0; index < size(); ++index) {
    if (exits[index] == 0) pending_.push_back(index);
  }
  while (const auto target = take_pending()) {
    for (auto step = internal_steps_.lower_bound({*target, 0});
         step != internal_steps_.end() && step->first == *target; ++step) {
      if (--exits[step->second] == 0) pending_.push_back(step->second);
    }
  }
  for (std::size_t index = 0; index < size(); ++index) states_[index].diverges = exits[index] > 0;
}

}  // namespace sogtest
