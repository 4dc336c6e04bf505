#pragma once

#include <optional>
#include <vector>

#include "explore/global_state.h"

namespace sogtest::exploration {

/// What a step touches. It stays the same for as long as the step's node does nothing else.
struct Footprint {
  Footprint(const Step& taken, const Reaction& reaction);

  Step step;
  NodeSet receivers;
  bool is_observed;
};

/// Whether two steps that are both enabled commute, whatever the protocol.
bool are_independent(const Footprint& a, const Footprint& b);

/// The happens-before order of the steps of a path, kept as vector clocks. It is exact from the
/// last fault on, and only the races there can be trusted.
class Causality {
 public:
  explicit Causality(const Cluster& cluster);

  void push(const Footprint& footprint, const GlobalState& before);
  void pop() { entries_.pop_back(); }

  /// An earlier step that the last one could have come before.
  struct Race {
    std::size_t position;
    /// The steps that can begin, at that position, a run in which it does.
    std::vector<Step> initials;
  };
  std::vector<Race> races_of_last_step() const;

 private:
  /// Of a step, counted from 1, so that 0 is none and comes before all.
  using Number = std::size_t;

  struct Entry {
    Step step;
    bool is_observed = false;
    std::uint32_t sent_before = 0;
    Number sender = 0;
    Number last_on_node = 0;
    Number last_observed = 0;  ///< Only if this one is observed too.
    /// The last step of each node that happens before this one, or is this one.
    PerNode<Number> clock;
  };

  template <class Predicate>
  Number last_where(Predicate predicate) const;
  bool is_at_or_before(Number a, Number b) const {
    return entries_[b].clock[entries_[a].step.node] >= a;
  }
  Race reversal(Number rival) const;

  Delivery delivery_;
  std::vector<Entry> entries_;  ///< By number.
};

}  // namespace sogtest::exploration
