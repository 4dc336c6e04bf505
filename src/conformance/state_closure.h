#pragma once

#include <optional>
#include <set>
#include <vector>

#include "conformance/tracked_state.h"

namespace sogtest {

/// A set of tracked states under construction, with the internal steps between them.
class StateClosure {
 public:
  static constexpr std::size_t max_states = 100'000;
  /// One bit for each channel.
  using Channels = std::uint8_t;

  StateClosure() = default;
  StateClosure(const StateClosure&) = delete;
  StateClosure& operator=(const StateClosure&) = delete;

  void clear();
  /// Adds the state, or merges it into its equal. Throws LimitReached past `max_states`.
  void add(TrackedState state, std::optional<std::size_t> internal_source = std::nullopt);
  /// A state whose successors are still to be added, or to be added again after a merge.
  std::optional<std::size_t> take_pending();

  std::size_t size() const { return states_.size(); }
  TrackedState& operator[](std::size_t index) { return states_[index]; }

  /// Notes the channels whose next input the state itself cannot take.
  void set_refused(std::size_t index, Channels channels) { refused_[index] = channels; }
  /// Whether some state can take an input neither itself nor after internal steps.
  bool has_unspecified_input();
  void mark_divergence();

 private:
  struct ByState {
    const StateClosure* owner;
    bool operator()(std::size_t a, std::size_t b) const {
      return owner->states_[a] < owner->states_[b];
    }
  };

  std::vector<TrackedState> states_;
  std::set<std::size_t, ByState> index_{ByState{this}};
  std::vector<std::size_t> pending_;
  std::vector<Channels> refused_;
  std::set<std::pair<std::size_t, std::size_t>> internal_steps_;  ///< Target, then source.
};

}  // namespace sogtest
