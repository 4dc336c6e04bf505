#include "model/automaton_execution.h"

namespace sogtest {
namespace {

Marking initial_slots(const Automaton& automaton) {
  Marking slots;
  slots.add(static_cast<Tokens>(automaton.drawing().initial));
  for (const Value value : automaton.initial_values()) slots.add(value);
  return slots;
}

}  // namespace

AutomatonExecution::AutomatonExecution(const Automaton& automaton)
    : automaton_(&automaton), journal_(initial_slots(automaton)) {}

std::span<const TransitionId> AutomatonExecution::enabled() const {
  const std::span<const TransitionId> leaving = automaton_->leaving(state());
  if (!automaton_->has_scripts()) return leaving;
  enabled_.assign(leaving.begin(), leaving.end());
  std::erase_if(enabled_, [this](TransitionId t) { return !is_enabled(t); });
  return enabled_;
}

bool AutomatonExecution::is_enabled(TransitionId transition) const {
  if (!std::ranges::binary_search(automaton_->leaving(state()), transition)) return false;
  if (!automaton_->has_scripts()) return true;
  Values after = values();
  return automaton_->run_scripts(state(), transition, after);
}

void AutomatonExecution::fire(TransitionId transition) {
  if (automaton_->has_scripts()) {
    Values after = values();
    automaton_->run_scripts(state(), transition, after);
    for (std::size_t i = 0; i < after.size(); ++i)
      journal_.set(static_cast<PlaceId>(i + 1), after[i]);
  }
  journal_.set(PlaceId{0}, static_cast<Tokens>(automaton_->edge(transition).target));
}

Snapshot AutomatonExecution::save() const {
  Snapshot snapshot;
  journal_.save(snapshot);
  return snapshot;
}

void AutomatonExecution::restart() {
  journal_.anchor_at(initial_slots(*automaton_));
}

}  // namespace sogtest
