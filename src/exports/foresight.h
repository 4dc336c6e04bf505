#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "conformance/tracker.h"
#include "exports/test_case.h"

namespace sogtest {

/// What a conforming system may do next.
struct Offer {
  std::array<std::vector<AwaitedId>, max_channels> lines;  ///< Each sorted.
  bool silence = false;
  Patience patience;
};

/// The oracle of `replay`, run ahead of time on classes of lines and on values that are not known
/// yet. Calls throw InputError where one set of variables cannot stand for every explanation.
class Foresight {
 public:
  /// Both must outlive this.
  Foresight(const Moves& moves, Vocabulary& vocabulary);
  Foresight(const Foresight&) = delete;
  Foresight& operator=(const Foresight&) = delete;

  Tracker& tracker() { return tracker_; }
  /// The variables whose values can bear on what happens later.
  const std::set<std::string>& lasting_variables() const { return lasting_; }

  /// Starts a test, after the greeting and the set-up.
  void restart();
  Offer offer();
  /// An item of the transition's response, as that state awaits it.
  std::optional<AwaitedId> awaited(const TrackedState& state, TransitionId transition,
                                   std::size_t item);

  SentId send(const TrackedState& lead, TransitionId transition, Variables arguments);
  /// Whether the model allows such a line.
  bool receive(Channel channel, ClassId lines);

 private:
  bool matches(const Expectation& item, ClassId lines, const Variables& variables,
               Variables& captured);
  const std::string& label_of(TransitionId transition) const;

  const Wire* wire_;
  Vocabulary* vocabulary_;
  Tracker tracker_;
  Variables initial_;
  std::set<std::string> lasting_;
};

}  // namespace sogtest
