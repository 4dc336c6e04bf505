#include "conformance/pilot.h"

namespace sogtest {

Pilot::Pilot(Session& session, const Wire& wire, std::uint64_t seed)
    : session_(&session),
      wire_(&wire),
      navigator_(wire.model()),
      random_(seed),
      dealer_(wire, seed),
      wanted_(wire.model().transition_count()),
      untried_(wanted_) {}

void Pilot::reseed(std::uint64_t seed) {
  random_ = Random(seed);
  dealer_ = ArgumentDealer(*wire_, seed);
}

void Pilot::want(std::span<const TransitionId> transitions, int max_attempts) {
  max_attempts_ = max_attempts;
  untried_.clear();
  wanted_.clear();
  for (const TransitionId transition : transitions) wanted_.insert(transition);
  charges_.clear();
  given_up_.clear();
}

void Pilot::give_up(TransitionId transition) {
  untried_.erase(transition);
  if (wanted_.erase(transition)) given_up_.push_back(transition);
}

/// An attempt that waits out a timeout is dear, so fewer of those are made.
void Pilot::charge(TransitionId transition, bool was_slow) {
  constexpr int slow_attempt = 20;
  untried_.erase(transition);
  if ((charges_[transition] += was_slow ? slow_attempt : 1) >= max_attempts_) give_up(transition);
}

Pilot::Outcome Pilot::follow(const Path& path, std::size_t from, const TestArguments& arguments) {
  const Outcome outcome =
      session_->follow(path, from, [&](std::size_t position, TransitionId transition) {
        const auto given = arguments.find(position);
        return given != arguments.end()
                   ? given->second
                   : dealer_.deal(wire_->model().label(transition), session_->variables());
      });
  for (std::size_t step = 0; step < session_->confirmed(); ++step) {
    wanted_.erase(path[step]);
    untried_.erase(path[step]);
  }
  steps_ += std::min(path.size(), session_->confirmed() + 1);
  return outcome;
}

std::optional<Pilot::Outcome> Pilot::steer() {
  if (const Outcome outcome = session_->settle(settled_); outcome != Outcome::as_planned)
    return outcome;
  if (untried_.empty()) {
    for (const TransitionId transition : wanted_) untried_.insert(transition);
  }
  const std::optional<Outcome> outcome = steer_to(untried_);
  return outcome || untried_.size() == wanted_.size() ? outcome : steer_to(wanted_);
}

std::optional<Pilot::Outcome> Pilot::steer_to(const TransitionSet& goals) {
  constexpr std::size_t states_tried = 4;
  Tracker& tracker = session_->tracker();
  random_.shuffle(settled_);
  for (const std::size_t from :
       std::span(settled_).first(std::min(settled_.size(), states_tried))) {
    auto route = navigator_.route(tracker.run_in(tracker.states()[from]), goals);
    if (!route) continue;
    const TransitionId goal = route->back();
    const std::size_t silences = session_->silences();
    route->resize(std::min(route->size(), step_limit_ - steps_));
    const Outcome outcome = follow(*route, from);
    if (wanted_.contains(goal)) charge(goal, session_->silences() > silences);
    return outcome;
  }
  return std::nullopt;
}

std::optional<Pilot::Outcome> Pilot::wander() {
  constexpr int tries = 16;
  if (const Outcome outcome = session_->settle(settled_); outcome != Outcome::as_planned)
    return outcome;
  Tracker& tracker = session_->tracker();
  for (int attempt = 0; attempt < tries; ++attempt) {
    const std::size_t from = random_.pick(settled_);
    const auto enabled = tracker.run_in(tracker.states()[from]).enabled();
    if (enabled.empty()) continue;
    const TransitionId transition = random_.pick(enabled);
    const Exchange& exchange = (*wire_)[transition];
    // Silence costs a timeout, so it is checked only now and then.
    constexpr std::size_t odds_of_silence = 16;
    if (!exchange.stimulus && exchange.expects_silence() && !random_.one_in(odds_of_silence))
      continue;
    if (!exchange.stimulus || tracker.is_specified(transition)) return follow({transition}, from);
  }
  return std::nullopt;
}

}  // namespace sogtest
