#pragma once

#include <memory>
#include <optional>

#include "exports/foresight.h"
#include "exports/situation.h"
#include "suite/suite.h"

namespace sogtest {

/// The observation that the tester hopes for. If it has no wish, any will do.
struct Wish {
  bool is_silence = false;
  Channel channel = 0;
  std::optional<AwaitedId> line;
};

/// What the tester means to do, given what the oracle knows now: follow the test's path, or a
/// detour back to it.
class Steering {
 public:
  /// Starts the test. The arguments must outlive this.
  Steering(Foresight& foresight, const Wire& wire, const Test& test, const TransitionSet& avoided);

  /// Brings the plan up to date. False if no way leads back to the path. What a search for one
  /// costs is taken from `credit`.
  bool steer(Situation& situation, Work& credit);
  /// Makes this the earliest point that anything may return to, unless an answer is under way.
  /// Returns whether it did, and so took the meaning from all earlier knowledge.
  bool start_afresh(const Situation& situation);

  std::optional<TransitionId> input_to_send(const Situation& situation) const;
  Variables arguments_for(TransitionId transition, std::size_t progress) const;
  /// Raises the patience for a planned silence.
  Wish wish_of(const Situation& situation, const Offer& offer, Patience& patience);

 private:
  std::size_t number_of(const TrackedState& state) const;
  /// The lead, if it waits for nothing.
  const TrackedState* settled_lead() const;
  bool find_detour(Situation& situation, Work& credit);

  Foresight& foresight_;
  Tracker& tracker_;
  const Wire& wire_;
  const Test& test_;
  std::shared_ptr<const Path> path_;
  DetourFinder detours_;
};

}  // namespace sogtest
