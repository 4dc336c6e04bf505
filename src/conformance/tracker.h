#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/state_closure.h"
#include "suite/arguments.h"

namespace sogtest {

/// What a conforming system may do next.
struct Allowed {
  std::set<std::string> outputs;
  bool silence = false;
};

/// The ioco oracle: every state of the model that the observations so far allow.
///
/// An input may still be on its way while the system emits, and channels keep order only within
/// themselves, so every interleaving that the wire allows is tracked. Calls throw LimitReached when
/// that takes too many states.
class Tracker {
 public:
  /// The moves must outlive this.
  explicit Tracker(const Moves& moves);

  void restart(Variables variables);
  /// The tester has sent the stimulus of this transition, which others may share.
  void sent(TransitionId transition, Variables arguments);
  /// Whether the model allows the observation. If not, nothing changes.
  bool received(Channel channel, ReceivedLine line);
  bool heard_silence();

  const std::vector<TrackedState>& states() const { return states_; }
  /// Whether the state has nothing on its way in either direction.
  bool is_settled(const TrackedState& state) const;
  /// The model's run, put in that state.
  Execution& run_in(const TrackedState& state);

  Allowed allowed();
  /// The longest that an output which may come next may take.
  Duration patience(Duration by_default);
  /// Whether every tracked state specifies the transition's input, so that sending it is safe.
  bool is_specified(TransitionId transition);
  /// Whether an input may have reached a state that does not specify it. From then on the model
  /// promises nothing, so no observation can fail, and none proves anything.
  bool left_specification() const { return left_specification_; }

  /// Starts to note which states go along this path from one of the tracked states.
  void follow(Path plan, std::size_t from);
  const Path& plan() const { return plan_; }
  /// The state that is furthest along the plan; null if all have left it.
  const TrackedState* lead() const;

  /// The transitions that must have fired, in this test or an earlier one.
  const TransitionSet& proved() const { return proved_; }
  /// One way in which the model explains this test so far, with the arguments that it consumed.
  std::pair<Path, TestArguments> explanation() const;

 private:
  struct HistoryStep {
    std::uint32_t before;
    TransitionId transition;
    std::uint32_t arguments;  ///< In `history_arguments_`.
  };

  const Wire& wire() const { return moves_->wire(); }
  TrackedState after(const TrackedState& state, TransitionId transition,
                     const Variables& arguments = {});
  std::optional<TrackedState> after_next_item(TrackedState state) const;
  void expand(std::size_t index);
  void expand_channel(const TrackedState& state, Channel channel, StateClosure::Channels& refused);
  void close(const std::vector<TrackedState>& seeds);
  bool has_unread_line(const TrackedState& state) const;
  bool is_worth_keeping(const TrackedState& state);
  bool adopt_closure();
  void prove_common_steps();
  std::vector<TrackedState> after_silence();
  template <class Visit>
  void for_each_next_output(Visit visit);

  const Moves* moves_;
  Channel channels_;
  std::unique_ptr<Execution> run_;
  std::array<Tape<SentInput>, max_channels> inputs_;
  std::array<Tape<ReceivedLine>, max_channels> lines_;
  std::vector<TrackedState> states_;
  StateClosure closure_;
  bool left_specification_ = false;

  Path plan_;
  TransitionSet proved_;
  std::vector<HistoryStep> history_;
  std::vector<Variables> history_arguments_;
};

}  // namespace sogtest
