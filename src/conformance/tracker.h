#pragma once

#include <functional>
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
  /// Says whether a line fits an item, and adds what that captures.
  using Matcher = std::function<bool(const Expectation& item, const std::string& line,
                                     const Variables& variables, Variables& captured)>;
  using OutputVisitor =
      std::function<void(const TrackedState& state, TransitionId transition, std::size_t item)>;

  /// The moves must outlive this. With a matcher it looks ahead at runs that are yet to happen: a
  /// line stands for whatever the matcher says, and the anchor moves only on request, so that
  /// earlier knowledge can be recalled.
  explicit Tracker(const Moves& moves, Matcher matcher = {});

  void restart(Variables variables);
  /// The tester has sent the stimulus of this transition, which others may share.
  void sent(TransitionId transition, Variables arguments);
  /// Whether the model allows the observation. If not, nothing changes.
  bool received(Channel channel, ReceivedLine line);
  bool heard_silence();

  const Knowledge& knowledge() const { return known_; }
  void recall(Knowledge knowledge) { known_ = std::move(knowledge); }
  /// Anchors at the one state that is left, if there is just one. That keeps snapshots short,
  /// however long the test is, and takes the meaning from all earlier ones.
  void anchor_if_certain();

  const std::vector<TrackedState>& states() const { return known_.states; }
  /// Whether the state has nothing on its way in either direction.
  bool is_settled(const TrackedState& state) const;
  /// The model's run, put in that state.
  Execution& run_in(const TrackedState& state);

  Allowed allowed();
  bool allows_silence() { return !after_silence().empty(); }
  /// Visits the items of responses that can explain the next line on their channel.
  void for_each_next_output(const OutputVisitor& visit);
  /// The longest that an output which may come next may take.
  Duration patience(Duration by_default);
  /// Whether every tracked state specifies the transition's input, so that sending it is safe.
  bool is_specified(TransitionId transition);
  bool left_specification() const { return known_.left_specification; }

  /// Starts to note which states go along the path from one of the tracked states, which is
  /// `position` steps into it.
  void follow(std::shared_ptr<const Path> plan, std::size_t from, std::size_t position = 0);
  const Path& plan() const { return *known_.plan; }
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
  bool is_awaited(const TrackedState& state, TransitionId output) const;
  bool is_worth_keeping(const TrackedState& state);
  bool adopt_closure();
  void prove_common_steps();
  std::vector<TrackedState> after_silence();

  const Moves* moves_;
  Matcher matcher_;
  Channel channels_;
  std::unique_ptr<Execution> run_;
  Knowledge known_;
  StateClosure closure_;

  TransitionSet proved_;
  std::vector<HistoryStep> history_;
  std::vector<Variables> history_arguments_;
};

}  // namespace sogtest
