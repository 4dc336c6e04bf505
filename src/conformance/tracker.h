#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/moves.h"

namespace sogtest {

/// What a conforming system may do next.
struct Allowed {
  std::set<std::string> outputs;
  bool silence = false;
};

/// The ioco oracle: every state of the model that the observations so far allow.
///
/// An input that was sent may still be on the wire while the system emits, so a tracked state also
/// says how many of the sent inputs it has consumed. Calls throw LimitReached when more than
/// `max_states` states are possible.
class Tracker {
 public:
  static constexpr std::size_t max_states = 100'000;

  /// The specification must outlive this.
  explicit Tracker(const Specification& specification);

  void restart();
  void sent(std::string_view input);
  /// Whether the model allows the observation. If not, nothing changes.
  bool received(std::string_view output);
  bool heard_silence();

  Allowed allowed();
  /// Whether an input may have reached a state that does not specify it. From then on the model
  /// promises nothing, so no observation can fail.
  bool left_specification() const { return left_specification_; }

 private:
  struct State {
    Snapshot snapshot;
    std::size_t consumed = 0;              ///< How many of `inputs_` are consumed.
    std::optional<std::string_view> owed;  ///< The reply to a call that is half done.

    bool operator<(const State& other) const {
      return std::tie(consumed, owed, snapshot) <
             std::tie(other.consumed, other.owed, other.snapshot);
    }
  };
  using Graph = std::vector<std::vector<std::size_t>>;

  State after(const State& state, TransitionId transition);
  bool advance_to(std::vector<State> seeds);
  void close(std::vector<State> seeds);
  std::vector<State> after_silence();

  Moves moves_;
  std::unique_ptr<Execution> run_;
  std::vector<State> states_;
  Graph internal_sources_;  ///< For each state, those that reach it by one internal step.
  std::deque<std::string> inputs_;
  bool left_specification_ = false;
};

}  // namespace sogtest
