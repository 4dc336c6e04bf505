#pragma once

#include <optional>

#include "conformance/session.h"
#include "plan/navigator.h"

namespace sogtest {

/// Steers a session towards wanted transitions, from wherever the system has led it.
class Pilot {
 public:
  using Outcome = Session::Outcome;

  /// The session must outlive this.
  Pilot(Session& session, const Wire& wire, std::uint64_t seed);

  Navigator& navigator() { return navigator_; }
  void reseed(std::uint64_t seed);

  /// Forgets what was wanted. Each of these is given up after `max_attempts` that come to nothing.
  void want(std::span<const TransitionId> transitions, int max_attempts);
  const TransitionSet& wanted() const { return wanted_; }
  /// Those that the system kept steering away from.
  const std::vector<TransitionId>& given_up() const { return given_up_; }
  void give_up(TransitionId transition);

  /// Follows a path with the given arguments, or with new ones where it has none.
  Outcome follow(const Path& path, std::size_t from, const TestArguments& arguments = {});
  /// One attempt at the nearest wanted transition; nothing if no way to one is known from here.
  std::optional<Outcome> steer();
  /// One random step; nothing if the model can take none that is safe.
  std::optional<Outcome> wander();

  /// How many planned transitions it has set out to take.
  std::size_t steps() const { return steps_; }
  void limit_steps(std::size_t limit) { step_limit_ = limit; }

 private:
  /// Counts an attempt at the transition that came to nothing.
  void charge(TransitionId transition, bool was_slow);
  std::optional<Outcome> steer_to(const TransitionSet& goals);

  Session* session_;
  const Wire* wire_;
  Navigator navigator_;
  Random random_;
  ArgumentDealer dealer_;
  TransitionSet wanted_;
  /// The wanted ones that have not had an attempt in this round. They go first, so that a near
  /// target which the system evades does not use up the run.
  TransitionSet untried_;
  int max_attempts_ = 0;
  std::map<TransitionId, int> charges_;
  std::vector<TransitionId> given_up_;
  std::vector<std::size_t> settled_;
  std::size_t steps_ = 0;
  std::size_t step_limit_ = SIZE_MAX;
};

}  // namespace sogtest
