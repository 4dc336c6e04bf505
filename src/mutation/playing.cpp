#include "mutation/playing.h"

#include <boost/container/flat_set.hpp>

namespace sogtest::mutation {
namespace {

/// Follows `conformance/player.cpp`, taking every choice where that takes one.
class BeatPlayer {
 public:
  BeatPlayer(const Variant& system, const Dialogue& dialogue, const Beat& beat)
      : system_(system), dialogue_(dialogue), beat_(beat) {}

  BeatResult play(std::span<const Progress> before) && {
    if (system_.is_finite_automaton()) {
      recognise(before);
    } else {
      for (const Progress progress : before) reach(progress);
      while (!pending_.empty()) {
        const Progress progress = pending_.back();
        pending_.pop_back();
        step(progress);
      }
    }
    sort_and_merge(result_.on_path);
    return std::move(result_);
  }

 private:
  void show(Message seen, Progress progress) {
    if (seen == beat_.expected) {
      result_.on_path.push_back(progress);
    } else {
      (dialogue_.tolerates(beat_, seen) ? result_.may_stray : result_.may_fail) = true;
    }
  }

  void reach(Progress progress) {
    if (seen_.insert(progress).second) pending_.push_back(progress);
    system_.check_closure(seen_.size());
  }

  void take(const Hop& hop, std::uint32_t consumed) {
    if (hop.meaning.output != nothing) {
      show(hop.meaning.output, {hop.target, consumed});
    } else {
      reach({hop.target, consumed});
    }
  }

  bool offer(Progress progress) {
    const Few<Hop> accepting = system_.hops(progress.state, dialogue_.inputs[progress.consumed]);
    for (const Hop& hop : accepting) take(hop, progress.consumed + 1);
    return !accepting.empty();
  }

  void step(Progress progress) {
    const Few<Hop> unasked = system_.hops(progress.state, nothing);
    bool is_busy = false;
    for (const Hop& hop : unasked) {
      if (hop.meaning.is_quiet) continue;
      is_busy = true;
      take(hop, progress.consumed);
    }
    if (is_busy && !system_.is_trapped(progress.state)) return;
    if (progress.consumed == beat_.sent) return show(nothing, progress);
    if (offer(progress)) return;
    for (const Hop& hop : unasked) {
      if (!hop.meaning.is_quiet || is_busy) continue;
      if (!offer({hop.target, progress.consumed})) reach({hop.target, progress.consumed});
    }
    if (!system_.can_take(progress.state, dialogue_.inputs[progress.consumed]))
      reach({progress.state, progress.consumed + 1});
  }

  /// Each symbol is a call, so at most one is on its way.
  void recognise(std::span<const Progress> before) {
    Few<Hop> taken;
    Few<StateId> states;
    for (const Progress progress : before) states.push_back(progress.state);
    if (!before.empty() && before.front().consumed < beat_.sent) {
      for (const StateId state : system_.closed(states)) {
        for (const Hop& hop : system_.hops(state, dialogue_.inputs[beat_.sent - 1]))
          taken.push_back(hop);
      }
    }
    for (const Hop& hop : taken) show(hop.meaning.output, {hop.target, beat_.sent});
    if (!taken.empty()) return;
    for (const StateId state : states) show(nothing, {state, beat_.sent});
  }

  const Variant& system_;
  const Dialogue& dialogue_;
  const Beat& beat_;
  boost::container::flat_set<Progress, std::less<>, Few<Progress>> seen_;
  Few<Progress> pending_;
  BeatResult result_;
};

}  // namespace

BeatResult play_beat(const Variant& system, const Dialogue& dialogue, const Beat& beat,
                     std::span<const Progress> before) {
  return BeatPlayer(system, dialogue, beat).play(before);
}

}  // namespace sogtest::mutation
