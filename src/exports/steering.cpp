#include "exports/steering.h"

namespace sogtest {

Steering::Steering(Foresight& foresight, const Wire& wire, const Test& test,
                   const TransitionSet& avoided)
    : foresight_(foresight),
      tracker_(foresight.tracker()),
      wire_(wire),
      test_(test),
      path_(std::make_shared<Path>(test.path)),
      detours_(wire, *path_, avoided) {
  foresight_.restart();
  detours_.rebase(0, {});
  tracker_.follow(path_, 0);
}

std::size_t Steering::number_of(const TrackedState& state) const {
  return static_cast<std::size_t>(&state - tracker_.states().data());
}

const TrackedState* Steering::settled_lead() const {
  const TrackedState* lead = tracker_.lead();
  return lead != nullptr && tracker_.is_settled(*lead) ? lead : nullptr;
}

bool Steering::find_detour(Situation& situation, Work& credit) {
  constexpr std::size_t states_tried = 4;
  std::size_t tried = 0;
  for (const TrackedState& state : tracker_.states()) {
    if (!tracker_.is_settled(state) || ++tried > states_tried) continue;
    auto detour =
        detours_.find(tracker_.run_in(state), state.snapshot, situation.point.progress, credit);
    if (!detour) continue;
    situation.detour = std::make_shared<Detour>(std::move(*detour));
    tracker_.follow({situation.detour, &situation.detour->steps}, number_of(state));
    return true;
  }
  return tried == 0;  // With an answer still under way, it is too early to say.
}

bool Steering::steer(Situation& situation, Work& credit) {
  if (tracker_.lead() == nullptr && !situation.owes_silence && !find_detour(situation, credit))
    return false;
  const TrackedState* lead = settled_lead();
  if (situation.detour && lead != nullptr && lead->plan_position == std::ssize(tracker_.plan())) {
    tracker_.follow(path_, number_of(*lead), situation.detour->joins_at());
    situation.detour.reset();
  }
  if (tracker_.lead() == nullptr) return true;
  const auto position = static_cast<std::size_t>(tracker_.lead()->plan_position);
  situation.point.progress = static_cast<std::uint32_t>(
      situation.detour ? situation.detour->progress[position] : position);
  situation.point.is_closing =
      !situation.detour && position == path_->size() && settled_lead() != nullptr;
  return true;
}

bool Steering::start_afresh(const Situation& situation) {
  if (situation.detour || situation.point.is_closing || settled_lead() == nullptr) return false;
  tracker_.anchor_if_certain();
  detours_.rebase(situation.point.progress, settled_lead()->snapshot);
  return true;
}

std::optional<TransitionId> Steering::input_to_send(const Situation& situation) const {
  const TrackedState* lead = settled_lead();
  if (lead == nullptr || situation.point.is_closing || situation.owes_silence) return std::nullopt;
  const TransitionId transition = tracker_.plan()[lead->plan_position];
  return wire_[transition].stimulus ? std::optional(transition) : std::nullopt;
}

Variables Steering::arguments_for(TransitionId transition, std::size_t progress) const {
  const auto own = test_.arguments.find(progress);
  if (own != test_.arguments.end() && test_.path[progress] == transition) return own->second;
  Variables arguments;
  for (const std::string& name : parameters_of(wire_[transition], wire_.bindings()))
    arguments[name] = wire_.bindings().domains.at(name).front();
  return arguments;
}

Wish Steering::wish_of(const Situation& situation, const Offer& offer, Patience& patience) {
  const TrackedState* lead = situation.point.is_closing ? nullptr : tracker_.lead();
  if (offer.silence && (situation.owes_silence || lead == nullptr)) return {.is_silence = true};
  if (lead != nullptr && (lead->answering || lead->plan_position < std::ssize(tracker_.plan()))) {
    const auto [transition, item] =
        lead->answering ? *lead->answering : std::pair(tracker_.plan()[lead->plan_position], 0U);
    const Exchange& exchange = wire_[transition];
    if (exchange.expects_silence()) {
      patience.raise(exchange.timeout);
      return {.is_silence = true};
    }
    if (exchange.expects_lines())
      return {false, exchange.response->channel, foresight_.awaited(*lead, transition, item)};
  }
  for (std::size_t channel = 0; channel < max_channels; ++channel) {
    if (!offer.lines[channel].empty())
      return {false, static_cast<Channel>(channel), offer.lines[channel].front()};
  }
  return {.is_silence = true};
}

}  // namespace sogtest
