#pragma once

#include <memory>
#include <optional>
#include <string>

#include "plan/navigator.h"
#include "suite/unset_values.h"
#include "upkeep/revision.h"

namespace sogtest {

/// Carries tests over an edit of their specification.
class TestCarrier {
 public:
  /// Borrows the revision. Throws InputError if `--avoid` does not fit the new model.
  TestCarrier(const Revision& revision, const PlanOptions& options);

  struct Start {
    Path path;  ///< As much of the test as still fires.
    /// Why the test cannot stay as it is, if it cannot.
    std::optional<std::string> fault;
  };
  Start valid_start(const Test& old);

  /// The test under the same id, with as many of its steps as can be had. A transition that is gone
  /// gives way to a new one with the same label or input, or is left out, and a short detour leads
  /// to one that cannot fire or lacks a value. Steps keep their values, whether or not those still
  /// fit.
  Test repaired(const Test& old, Budget& budget);

 private:
  std::string why_blocked(Path path, TransitionId next) const;
  bool can_fire(std::optional<TransitionId> transition) const;
  std::optional<TransitionId> substitute_for(TransitionId old) const;
  std::optional<Path> route_to(std::span<const TransitionId> old_steps, Budget& budget);
  std::size_t rejoin(const Test& old, std::size_t step, Test& test, Budget& budget);

  const Revision& revision_;
  Wire wire_;
  std::size_t max_length_;
  ValueFlow flow_;
  std::shared_ptr<const Model> guarded_;
  std::unique_ptr<Execution> run_;
  Navigator navigator_;
  TransitionSet wanted_;
  /// Old transitions to which the test under repair found no way. It does not look again.
  TransitionSet lost_;
};

}  // namespace sogtest
