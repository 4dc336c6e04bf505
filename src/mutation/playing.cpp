#include "mutation/playing.h"

#include <functional>

#include <boost/container/flat_set.hpp>

namespace sogtest::mutation {
namespace {

/// Follows `conformance/player.cpp`, taking every choice where that takes one. It has one more:
/// `serve` reads an input only when it has nothing else to do, but a real system may read it first.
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
    Few<Progress>& on_path = result_.on_path;
    std::ranges::sort(on_path);
    on_path.erase(std::unique(on_path.begin(), on_path.end(), std::mem_fn(&Progress::is_alongside)),
                  on_path.end());
    return std::move(result_);
  }

 private:
  Likeness tolerance_of(Message seen) const {
    const std::vector<Message>& allowed = dialogue_.choices[beat_.choice];
    if (std::ranges::binary_search(allowed, seen)) return Likeness::certain;
    Likeness best = Likeness::none;
    for (const Message output : allowed)
      best = std::max(best, system_.alphabet().likeness(seen, output));
    return best;
  }

  void show(Message seen, Progress progress) {
    if (seen == beat_.expected || beat_.is_blind) return result_.on_path.push_back(progress);
    const Likeness tolerance = beat_.tolerates_all ? Likeness::certain : tolerance_of(seen);
    if (tolerance == Likeness::certain && !beat_.tolerates_all &&
        system_.alphabet().likeness(seen, beat_.expected) == Likeness::certain)
      return result_.on_path.push_back(progress);
    result_.may_stray |= tolerance != Likeness::none;
    result_.may_fail |= tolerance != Likeness::certain && !progress.has_raced;
  }

  void reach(Progress progress) {
    if (seen_.insert(progress).second) pending_.push_back(progress);
    system_.check_closure(seen_.size());
  }

  void take(const Hop& hop, Progress progress) {
    progress.state = hop.target;
    if (hop.meaning.output != nothing) {
      show(hop.meaning.output, progress);
    } else {
      reach(progress);
    }
  }

  bool offer(Progress progress) {
    const Few<Hop> accepting = system_.hops(progress.state, dialogue_.inputs[progress.consumed++]);
    for (const Hop& hop : accepting) take(hop, progress);
    return !accepting.empty();
  }

  void pass_over_input(Progress progress) {
    const Message input = dialogue_.inputs[progress.consumed++];
    if (system_.can_take(progress.state, input)) return;
    if (beat_.is_blind || beat_.tolerates_all || system_.ignores(progress.state, input)) {
      reach(progress);
    } else {
      result_.may_stray = true;
    }
  }

  void step(Progress progress) {
    const Few<Hop> unasked = system_.hops(progress.state, nothing);
    bool is_busy = false;
    for (const Hop& hop : unasked) {
      if (hop.meaning.is_quiet) continue;
      is_busy = true;
      take(hop, progress);
    }
    const bool has_input = progress.consumed < beat_.sent;
    if (is_busy && !system_.is_trapped(progress.state)) {
      if (has_input) offer({progress.state, progress.consumed, true});
      return;
    }
    if (!has_input) return show(nothing, progress);
    if (offer(progress)) return;
    for (const Hop& hop : unasked) {
      if (!hop.meaning.is_quiet || is_busy) continue;
      const Progress later{hop.target, progress.consumed, progress.has_raced};
      if (!offer(later)) reach(later);
    }
    pass_over_input(progress);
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
