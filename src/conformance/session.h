#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "conformance/results.h"
#include "conformance/script.h"
#include "conformance/tracker.h"

namespace sogtest {

/// The one engine behind `replay` and `online`: it talks to a system from a reset on, and judges
/// each observation by the model. Its caller says where to go.
///
/// Once an outcome is `failed` or `unsure`, only `abandon` and `begin` may follow. Calls throw
/// EnvironmentError if there is no connection.
class Session {
 public:
  enum class Outcome : std::uint8_t {
    as_planned,
    deviated,  ///< The system did something else that the model allows.
    failed,
    unsure,  ///< No verdict is possible from here on.
  };
  static bool can_go_on(Outcome outcome) {
    return outcome == Outcome::as_planned || outcome == Outcome::deviated;
  }
  using ArgumentsFor = std::function<Variables(std::size_t position, TransitionId transition)>;

  /// A model may allow outputs for ever, so after the last step only this many are judged.
  static constexpr std::size_t max_closing_outputs = 32;

  /// The moves and the connector must outlive this.
  Session(const Moves& moves, const Connector& connect, Duration timeout);

  /// Brings the system to its initial state, and runs the set-up.
  Outcome begin();
  /// Goes along a path from one of the tracked states, which must be settled.
  Outcome follow(Path plan, std::size_t from, const ArgumentsFor& arguments_for);
  /// Waits for one output, or silence.
  Outcome observe(std::optional<Duration> at_least = std::nullopt);
  /// Waits for what is due, runs the tear-down, and checks that nothing more comes. With
  /// `confirms`, it also waits out a timeout after an input that nothing has answered.
  Outcome end(bool confirms = true);
  void abandon();

  Tracker& tracker() { return tracker_; }
  const Variables& variables() const { return *tracker_.states().front().variables; }
  /// Observes until some state is settled, and lists those that are.
  Outcome settle(std::vector<std::size_t>& settled);
  /// How many steps of the last plan the system was seen to go along with, or was tested on
  /// before it failed.
  std::size_t confirmed() const { return confirmed_; }
  std::size_t silences() const { return silences_; }

  const Failure& failure() const { return failure_; }
  const std::string& doubt() const { return doubt_; }

 private:
  template <class Action>
  Outcome guarded(Action action);
  Outcome take_step(const TrackedState& lead, const ArgumentsFor& arguments_for);
  Outcome await_answer();
  Outcome judge(const Observation& seen, Duration waited);
  Outcome reject(const Observation& seen, Duration waited, const std::string& allowed);
  Outcome doubt_after(const Surprise& surprise);
  Outcome clean_up(std::span<const Exchange> script, Variables& values);
  Outcome drain();
  std::optional<TransitionId> transition_to_blame();
  std::string describe(const Observation& seen, Duration waited);

  const Wire* wire_;
  const Connector* connect_;
  Duration timeout_;
  Tracker tracker_;
  LineTalk talk_;

  bool is_unconfirmed_ = false;  ///< Nothing has been observed since the last input.
  Duration input_timeout_{};     ///< The longest timeout that the bindings give those inputs.
  std::size_t confirmed_ = 0;
  std::size_t silences_ = 0;
  Failure failure_;
  std::string doubt_;
};

}  // namespace sogtest
