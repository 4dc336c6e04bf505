#include "explore/playback.h"

#include <algorithm>

#include "support/errors.h"

namespace sogtest::exploration {
namespace {

/// A fault is the same whatever the disk holds by then.
bool fits(const Step& wish, const Step& step) {
  return wish.is_fault() ? wish.kind == step.kind && wish.node == step.node : wish.is_like(step);
}

Objection objection_to(const GlobalState& state, Judge& judge) {
  return state.is_quiet() ? judge.of_outcome(state) : judge.of_events(state.events);
}

void play_into(Playback& playback, std::vector<Turn>& turns, Driver& driver, Judge& judge,
               const Schedule& schedule, std::size_t max_depth) {
  const Cluster& cluster = driver.cluster();
  turns = driver.start();
  GlobalState state = state_after(cluster, turns);
  for (std::size_t next = 0;; ++next) {
    if (state.is_quiet()) playback.outcome = state;
    if (const Objection objection = objection_to(state, judge)) {
      playback.finding = {Problem::violation, *objection, std::move(turns)};
      return;
    }
    const bool is_free = next >= schedule.size();
    if (is_free && (state.is_quiet() || next >= max_depth)) {
      playback.is_cut = !state.is_quiet();
      return;
    }
    const std::vector<Step> steps = state.enabled(cluster);
    const auto step = std::ranges::find_if(
        steps, [&](const Step& s) { return is_free || fits(schedule[next], s); });
    if (step == steps.end()) {
      playback.skipped.push_back(next);
      continue;
    }
    Turn& turn = turns.emplace_back(Turn{*step});
    turn.reaction = driver.take(*step);
    state.apply(cluster, turn.step, turn.reaction);
    playback.outcome.reset();
  }
}

auto cost_of(const Finding& finding) {
  const auto is_fault = [](const Turn& turn) { return turn.step.is_fault(); };
  return std::pair(std::ranges::count_if(finding.turns, is_fault), finding.turns.size());
}

}  // namespace

Playback play(Driver& driver, Judge& judge, const Schedule& schedule, std::size_t max_depth) {
  Playback playback;
  std::vector<Turn> turns;
  try {
    play_into(playback, turns, driver, judge, schedule, max_depth);
  } catch (const NodeError& error) {
    playback.finding = {error.problem(), error.what(), std::move(turns)};
  }
  return playback;
}

void shrink(Driver& driver, Judge& judge, Finding& finding, std::size_t max_depth) try {
  // An attempt costs a new process if a node dies, and a whole timeout if it hangs.
  std::size_t attempts = finding.problem == Problem::violation ? 1000
                         : finding.problem == Problem::died    ? 100
                                                               : 4;
  // A step that is not wished for still happens, but last, and maybe a crash has lost it by then.
  Schedule wishes = schedule_of(finding);
  const auto tries_without = [&](std::size_t first, std::size_t count) {
    Schedule fewer = wishes;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(first),
                fewer.begin() + static_cast<std::ptrdiff_t>(std::min(first + count, fewer.size())));
    std::optional<Finding> found = play(driver, judge, fewer, max_depth).finding;
    if (!found || found->problem != finding.problem || cost_of(*found) > cost_of(finding))
      return false;
    found->steps_when_found = finding.steps_when_found;
    finding = std::move(*found);
    wishes = std::move(fewer);
    return true;
  };
  for (std::size_t before = SIZE_MAX; wishes.size() < before;) {
    before = wishes.size();
    for (std::size_t count = wishes.size(); count > 0; count /= 2) {
      for (std::size_t first = 0; first < wishes.size();) {
        if (attempts-- == 0) return;
        if (!tries_without(first, count)) first += count;
      }
    }
  }
} catch (const LimitReached&) {
  return;
}

Schedule schedule_of(const Finding& finding) {
  Schedule schedule;
  for (const Turn& turn : finding.turns) {
    if (turn.step.kind != Step::Kind::start) schedule.push_back(turn.step);
  }
  return schedule;
}

}  // namespace sogtest::exploration
