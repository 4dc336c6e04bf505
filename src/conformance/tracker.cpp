#include "conformance/tracker.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest {
namespace {

using Graph = std::vector<std::vector<std::size_t>>;

/// Marks every node that can reach a marked one.
void spread_backwards(const Graph& sources, std::vector<bool>& marked) {
  std::vector<std::size_t> pending;
  for (std::size_t node = 0; node < marked.size(); ++node) {
    if (marked[node]) pending.push_back(node);
  }
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    for (const std::size_t source : sources[node]) {
      if (!marked[source]) pending.push_back(source);
      marked[source] = true;
    }
  }
}

/// The nodes from which a path goes on for ever.
std::vector<bool> endless(const Graph& sources) {
  std::vector<std::size_t> exits(sources.size());
  for (const auto& list : sources) {
    for (const std::size_t source : list) ++exits[source];
  }
  std::vector<std::size_t> ending;
  for (std::size_t node = 0; node < exits.size(); ++node) {
    if (exits[node] == 0) ending.push_back(node);
  }
  std::vector<bool> result(sources.size(), true);
  for (std::size_t next = 0; next < ending.size(); ++next) {
    result[ending[next]] = false;
    for (const std::size_t source : sources[ending[next]]) {
      if (--exits[source] == 0) ending.push_back(source);
    }
  }
  return result;
}

}  // namespace

Tracker::Tracker(const Specification& specification)
    : moves_(specification), run_(specification.model->start()) {}

void Tracker::restart() {
  run_->restart();
  inputs_.clear();
  left_specification_ = false;
  close({State{}});
}

void Tracker::sent(std::string_view input) {
  inputs_.emplace_back(input);
  close(std::move(states_));
}

bool Tracker::received(std::string_view output) {
  std::vector<State> next;
  for (const State& state : states_) {
    if (state.owed == output) next.push_back({state.snapshot, state.consumed, std::nullopt});
    if (state.owed) continue;
    run_->restore(state.snapshot);
    for (const TransitionId t : moves_.emitting(*run_, output)) next.push_back(after(state, t));
  }
  return advance_to(std::move(next));
}

bool Tracker::heard_silence() {
  return advance_to(after_silence());
}

Allowed Tracker::allowed() {
  Allowed allowed{.silence = !after_silence().empty()};
  for (const State& state : states_) {
    if (state.owed) {
      allowed.outputs.emplace(*state.owed);
      continue;
    }
    run_->restore(state.snapshot);
    for (const TransitionId t : moves_.outputs(*run_)) {
      allowed.outputs.insert(*moves_.specification().action(t).expect);
    }
  }
  return allowed;
}

Tracker::State Tracker::after(const State& state, TransitionId transition) {
  run_->restore(state.snapshot);
  run_->fire(transition);
  const Action& action = moves_.specification().action(transition);
  if (!action.send) return {run_->save(), state.consumed, std::nullopt};
  return {run_->save(), state.consumed + 1, action.expect};
}

/// A system is silent where it has nothing left to do, or where it loops internally.
std::vector<Tracker::State> Tracker::after_silence() {
  const std::vector<bool> diverges = endless(internal_sources_);
  std::vector<State> next;
  for (std::size_t i = 0; i < states_.size(); ++i) {
    const State& state = states_[i];
    if (state.owed || (state.consumed < inputs_.size() && !diverges[i])) continue;
    run_->restore(state.snapshot);
    if (diverges[i] || (moves_.internal(*run_).empty() && moves_.outputs(*run_).empty())) {
      next.push_back(state);
    }
    for (const TransitionId t : moves_.quiet(*run_)) next.push_back(after(state, t));
  }
  return next;
}

bool Tracker::advance_to(std::vector<State> seeds) {
  if (seeds.empty()) return false;
  const std::size_t consumed = std::ranges::min(seeds, {}, &State::consumed).consumed;
  inputs_.erase(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(consumed));
  for (State& state : seeds) state.consumed -= consumed;
  if (seeds.size() == 1) {  // Anchoring here keeps snapshots short however long the test is.
    run_->restore(seeds.front().snapshot);
    run_->anchor();
    seeds.front().snapshot.clear();
  }
  close(std::move(seeds));
  return true;
}

/// Adds all that may happen unseen: internal steps, and the consumption of sent inputs.
void Tracker::close(std::vector<State> seeds) {
  std::map<State, std::size_t> known;
  states_.clear();
  internal_sources_.clear();
  const auto add = [&](State state) {
    const auto [entry, is_new] = known.try_emplace(state, states_.size());
    if (is_new) states_.push_back(std::move(state));
    if (states_.size() > max_states) {
      throw LimitReached(fmt::format("the system may be in more than {} states", max_states));
    }
    internal_sources_.resize(states_.size());
    return entry->second;
  };
  for (State& seed : seeds) add(std::move(seed));

  std::vector<bool> specified;
  while (specified.size() < states_.size()) {
    const std::size_t index = specified.size();
    const State state = states_[index];
    specified.push_back(state.owed || state.consumed == inputs_.size());
    if (state.owed) continue;
    run_->restore(state.snapshot);
    const std::vector<TransitionId> internal = moves_.internal(*run_);
    if (state.consumed < inputs_.size()) {
      for (const TransitionId t : moves_.accepting(*run_, inputs_[state.consumed])) {
        add(after(state, t));
        specified[index] = true;
      }
    }
    for (const TransitionId t : internal) {
      const std::size_t target = add(after(state, t));
      internal_sources_[target].push_back(index);
    }
  }
  spread_backwards(internal_sources_, specified);
  if (std::find(specified.begin(), specified.end(), false) != specified.end()) {
    left_specification_ = true;
  }
}

}  // namespace sogtest
