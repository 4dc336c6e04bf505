#pragma once

#include "model/automaton.h"
#include "model/marking_journal.h"

namespace sogtest {

/// A run of an automaton. Slot 0 of its snapshots is the state, and the variables follow.
class AutomatonExecution final : public Execution {
 public:
  explicit AutomatonExecution(const Automaton& automaton);

  std::span<const TransitionId> enabled() const override;
  bool is_enabled(TransitionId transition) const override;
  void fire(TransitionId transition) override;
  Snapshot save() const override;
  void restore(std::span<const Change> snapshot) override { journal_.restore(snapshot); }
  void anchor() override { journal_.anchor(); }
  void restart() override;

  const MarkingJournal& journal() const { return journal_; }
  StateId state() const { return static_cast<StateId>(journal_[PlaceId{0}]); }
  Values values() const { return {journal_.marking().begin() + 1, journal_.marking().end()}; }

 private:
  const Automaton* automaton_;
  MarkingJournal journal_;
  mutable std::vector<TransitionId> enabled_;
};

}  // namespace sogtest
