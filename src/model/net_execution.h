#pragma once

#include "model/marking_journal.h"
#include "model/model.h"
#include "model/net.h"

namespace sogtest {

/// A run of a net. It keeps the enabled transitions up to date by counting their unmet guards.
class NetExecution final : public Execution {
 public:
  explicit NetExecution(const Net& net);

  std::span<const TransitionId> enabled() const override { return enabled_.members(); }
  bool is_enabled(TransitionId transition) const override { return enabled_.contains(transition); }
  void fire(TransitionId transition) override;
  Snapshot save() const override;
  void restore(std::span<const Change> snapshot) override;
  void anchor() override;
  void restart() override;

  const MarkingJournal& journal() const { return journal_; }
  const Marking& marking() const { return journal_.marking(); }
  bool is_at_anchor() const { return journal_.touched().empty(); }
  /// Includes every transition that the last `fire` enabled.
  const std::vector<TransitionId>& newly_enabled() const { return newly_enabled_; }
  /// How many guards were looked at since the last call.
  std::size_t take_work() { return std::exchange(work_, 0); }

 private:
  void set(PlaceId place, Tokens tokens);

  const Net* net_;
  MarkingJournal journal_;
  PlaceSet moved_;  ///< Where the anchor may differ from the initial marking.
  PerTransition<std::uint32_t> unmet_;
  TransitionSet enabled_;
  std::vector<TransitionId> newly_enabled_;
  std::size_t work_ = 0;
};

}  // namespace sogtest
