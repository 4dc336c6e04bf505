#include "exports/detour.h"

#include <algorithm>
#include <map>

namespace sogtest {
namespace {

/// How far along the path a detour may join it.
constexpr std::size_t horizon = 64;
constexpr std::size_t max_searched_states = 1000;

Snapshot after(Execution& run, const Snapshot& state, TransitionId transition) {
  run.restore(state);
  run.fire(transition);
  return run.save();
}

}  // namespace

void DetourFinder::rebase(std::size_t position, Snapshot state) {
  base_ = position;
  states_.resize(1);
  states_.front() = std::move(state);
}

const Snapshot& DetourFinder::state_at(Execution& run, std::size_t position) {
  while (base_ + states_.size() <= position)
    states_.push_back(after(run, states_.back(), (*path_)[base_ + states_.size() - 1]));
  return states_[position - base_];
}

std::optional<Detour> DetourFinder::find(Execution& run, const Snapshot& start,
                                         std::size_t position, Work& credit) {
  position = std::max(position, base_);
  std::optional<Detour> detour = reorder(run, start, position, credit);
  return detour ? detour : search(run, start, position, credit);
}

/// Goes on with the path, less the outputs and internal steps that came early or were replaced.
std::optional<Detour> DetourFinder::reorder(Execution& run, Snapshot state, std::size_t position,
                                            Work& credit) {
  const std::size_t end = std::min(path_->size(), position + horizon);
  Detour detour{{}, {position}};
  for (; state != state_at(run, position); ++position) {
    if (position == end) return std::nullopt;
    const TransitionId transition = (*path_)[position];
    credit -= 1 + std::ssize(state);
    run.restore(state);
    if (run.is_enabled(transition)) {
      state = after(run, state, transition);
      detour.steps.push_back(transition);
      detour.progress.push_back(position + 1);
    } else if ((*wire_)[transition].stimulus) {
      return std::nullopt;
    } else {
      detour.progress.back() = position + 1;
    }
  }
  return detour;
}

/// Breadth first, to any state of the path up to its next input.
std::optional<Detour> DetourFinder::search(Execution& run, const Snapshot& start,
                                           std::size_t position, Work& credit) {
  std::map<Snapshot, std::size_t> goals;
  for (std::size_t at = position; at <= position + horizon; ++at) {
    goals.try_emplace(state_at(run, at), at);
    if (at == path_->size() || (*wire_)[(*path_)[at]].stimulus) break;
  }
  std::map<Snapshot, Path> ways{{start, {}}};
  std::deque queue{ways.begin()};
  for (; !queue.empty() && ways.size() < max_searched_states; queue.pop_front()) {
    const auto& [state, way] = *queue.front();
    run.restore(state);
    Path enabled(run.enabled().begin(), run.enabled().end());
    std::ranges::sort(enabled);
    for (const TransitionId transition : enabled) {
      if (avoided_->contains(transition)) continue;
      const auto [next, is_new] = ways.try_emplace(after(run, state, transition), way);
      credit -= 1 + std::ssize(next->first);
      if (!is_new) continue;
      next->second.push_back(transition);
      if (const auto goal = goals.find(next->first); goal != goals.end()) {
        Detour detour{next->second, std::vector(next->second.size(), position)};
        detour.progress.push_back(goal->second);
        return detour;
      }
      queue.push_back(next);
    }
  }
  return std::nullopt;
}

}  // namespace sogtest
