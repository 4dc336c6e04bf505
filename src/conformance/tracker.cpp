#include "conformance/tracker.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest {
namespace {

/// A state that waits for one channel lives on while lines come on another, and costs time at each.
constexpr std::uint32_t max_lag = 64;

void assign(TrackedState& state, const Variables& values) {
  if (values.empty()) return;
  auto variables = std::make_shared<Variables>(*state.variables);
  overwrite(*variables, values);
  state.variables = std::move(variables);
}

}  // namespace

Tracker::Tracker(const Moves& moves, Matcher matcher)
    : moves_(&moves),
      matcher_(std::move(matcher)),
      channels_(static_cast<Channel>(wire().bindings().channel_count())),
      run_(wire().model().start()),
      proved_(wire().model().transition_count()) {}

void Tracker::restart(Variables variables) {
  run_->restart();
  known_ = {.plan = std::make_shared<Path>()};
  history_.assign(1, {});
  history_arguments_.assign(1, {});
  close({{.variables = std::make_shared<Variables>(std::move(variables))}});
  adopt_closure();
}

void Tracker::sent(TransitionId transition, Variables arguments) {
  SentInput input{moves_->input_of(transition), std::move(arguments), {}};
  for (Channel c = 0; c < channels_; ++c) input.lines_before[c] = known_.lines[c].size();
  known_.inputs[wire()[transition].stimulus->channel].append(std::move(input));
  close(known_.states);
  adopt_closure();
}

bool Tracker::received(Channel channel, ReceivedLine line) {
  known_.lines[channel].append(std::move(line));
  close(known_.states);
  if (!adopt_closure()) {
    known_.lines[channel].take_back();
    return false;
  }
  prove_common_steps();
  return true;
}

bool Tracker::heard_silence() {
  close(after_silence());
  if (!adopt_closure()) return false;
  prove_common_steps();
  return true;
}

void Tracker::follow(std::shared_ptr<const Path> plan, std::size_t from, std::size_t position) {
  known_.plan = std::move(plan);
  for (TrackedState& state : known_.states) state.plan_position = -1;
  known_.states[from].plan_position = static_cast<std::int64_t>(position);
  close(known_.states);
  adopt_closure();
}

Execution& Tracker::run_in(const TrackedState& state) {
  run_->restore(state.snapshot);
  return *run_;
}

TrackedState Tracker::after(const TrackedState& state, TransitionId transition,
                            const Variables& arguments) {
  run_in(state).fire(transition);
  TrackedState next = state;
  next.snapshot = run_->save();
  next.diverges = false;
  const Exchange& exchange = wire()[transition];
  if (exchange.stimulus) ++next.consumed[exchange.stimulus->channel];
  if (exchange.expects_lines()) next.answering = {transition, 0};
  assign(next, arguments);

  const bool is_planned = state.plan_position >= 0 && state.plan_position < std::ssize(plan()) &&
                          plan()[state.plan_position] == transition;
  next.plan_position = is_planned ? state.plan_position + 1 : -1;
  if (const auto at = std::ranges::lower_bound(next.fired, transition);
      !proved_.contains(transition) && (at == next.fired.end() || *at != transition)) {
    next.fired.insert(at, transition);
  }
  if (!arguments.empty()) history_arguments_.push_back(arguments);
  history_.push_back(
      {state.history, transition,
       static_cast<std::uint32_t>(arguments.empty() ? 0 : history_arguments_.size() - 1)});
  next.history = static_cast<std::uint32_t>(history_.size() - 1);
  return next;
}

/// The state after the next item of the response that it is giving, if that is what came.
std::optional<TrackedState> Tracker::after_next_item(TrackedState state) const {
  const Response& response = *wire()[state.answering->first].response;
  const ReceivedLine* line = known_.lines[response.channel].at(state.emitted[response.channel]++);
  if (line == nullptr) return std::nullopt;
  const Expectation& item = response.items[state.answering->second++];
  Variables captured;
  const bool fits = !*line     ? item.kind() == Expectation::Kind::close
                    : matcher_ ? matcher_(item, **line, *state.variables, captured)
                               : item.matches(**line, *state.variables, captured);
  if (!fits) return std::nullopt;
  assign(state, captured);
  if (state.answering->second == response.items.size()) state.answering.reset();
  return state;
}

/// Adds all that may have happened unseen, and all that explains the lines received.
void Tracker::close(const std::vector<TrackedState>& seeds) {
  closure_.clear();
  for (const TrackedState& seed : seeds) closure_.add(seed);
  while (const auto index = closure_.take_pending()) expand(*index);
  if (closure_.has_unspecified_input()) known_.left_specification = true;
  closure_.mark_divergence();
}

void Tracker::expand(std::size_t index) {
  const TrackedState state = closure_[index];
  if (state.answering) {
    if (auto next = after_next_item(state)) closure_.add(std::move(*next));
    return;
  }
  for (const TransitionId t : moves_->internal(run_in(state))) closure_.add(after(state, t), index);
  StateClosure::Channels refused = 0;
  for (Channel channel = 0; channel < channels_; ++channel) expand_channel(state, channel, refused);
  closure_.set_refused(index, refused);
}

void Tracker::expand_channel(const TrackedState& state, Channel channel,
                             StateClosure::Channels& refused) {
  const SentInput* input = known_.inputs[channel].at(state.consumed[channel]);
  if (input != nullptr &&
      std::ranges::equal(state.emitted, input->lines_before, std::greater_equal())) {
    const std::vector<TransitionId> accepting = moves_->accepting(run_in(state), input->input);
    for (const TransitionId t : accepting) closure_.add(after(state, t, input->arguments));
    if (accepting.empty()) refused |= 1U << channel;
  }
  const ReceivedLine* line = known_.lines[channel].at(state.emitted[channel]);
  if (line == nullptr) return;
  const Execution& run = run_in(state);
  for (const TransitionId t :
       matcher_ ? moves_->outputs(run) : moves_->emitting(run, line->value_or(""))) {
    if (wire()[t].response->channel != channel) continue;
    if (auto next = after_next_item(after(state, t))) closure_.add(std::move(*next));
  }
}

bool Tracker::has_unread_line(const TrackedState& state) const {
  for (Channel c = 0; c < channels_; ++c) {
    if (state.emitted[c] < known_.lines[c].size()) return true;
  }
  return false;
}

bool Tracker::is_settled(const TrackedState& state) const {
  for (Channel c = 0; c < channels_; ++c) {
    if (state.consumed[c] < known_.inputs[c].size()) return false;
  }
  return !state.answering && !has_unread_line(state);
}

/// Whether the state has explained all that came on the output's channel.
bool Tracker::is_awaited(const TrackedState& state, TransitionId output) const {
  const Channel channel = wire()[output].response->channel;
  return state.emitted[channel] == known_.lines[channel].size();
}

/// Whether anything can still happen to the state that has not happened to it in the closure.
bool Tracker::is_worth_keeping(const TrackedState& state) {
  if (state.answering) return is_awaited(state, state.answering->first);
  if (is_settled(state)) return true;
  // An input that is yet to be sent may overtake one on another channel, but not a line.
  if (!has_unread_line(state) && (channels_ > 1 || state.diverges)) return true;
  return std::ranges::any_of(moves_->outputs(run_in(state)),
                             [&](TransitionId t) { return is_awaited(state, t); });
}

bool Tracker::adopt_closure() {
  std::vector<TrackedState> kept;
  for (std::size_t index = 0; index < closure_.size(); ++index) {
    if (is_worth_keeping(closure_[index])) kept.push_back(std::move(closure_[index]));
  }
  if (kept.empty()) return false;
  known_.states = std::move(kept);
  for (Channel c = 0; c < channels_; ++c) {
    known_.inputs[c].drop_before(std::ranges::min_element(known_.states, {}, [c](const auto& s) {
                                   return s.consumed[c];
                                 })->consumed[c]);
    const std::uint32_t read_by_all =
        std::ranges::min_element(known_.states, {}, [c](const auto& s) {
          return s.emitted[c];
        })->emitted[c];
    known_.lines[c].drop_before(read_by_all);
    if (known_.lines[c].size() - read_by_all > max_lag) {
      throw LimitReached(fmt::format(
          "an output on one connection may be more than {} lines behind another", max_lag));
    }
  }
  if (!matcher_) anchor_if_certain();
  return true;
}

void Tracker::anchor_if_certain() {
  if (known_.states.size() > 1) return;
  run_in(known_.states.front()).anchor();
  known_.states.front().snapshot.clear();
}

void Tracker::prove_common_steps() {
  if (known_.left_specification) return;
  for (const TransitionId t : known_.states.front().fired) {
    const auto has_fired = [&](const TrackedState& s) {
      return std::ranges::binary_search(s.fired, t) && !(s.answering && s.answering->first == t);
    };
    if (std::ranges::all_of(known_.states, has_fired)) proved_.insert(t);
  }
  for (TrackedState& state : known_.states)
    std::erase_if(state.fired, [&](TransitionId t) { return proved_.contains(t); });
}

/// A system is silent where it has nothing left to do, or where it loops internally.
std::vector<TrackedState> Tracker::after_silence() {
  std::vector<TrackedState> next;
  for (const TrackedState& state : known_.states) {
    if (state.answering || has_unread_line(state) || (!is_settled(state) && !state.diverges))
      continue;
    bool may_stay = state.diverges ||
                    (moves_->internal(run_in(state)).empty() && moves_->outputs(*run_).empty());
    for (const TransitionId t : moves_->quiet(run_in(state))) {
      next.push_back(after(state, t));
      if (next.back().snapshot != state.snapshot) continue;
      // Staying and taking a loop of silence are one and the same.
      next.back().plan_position = std::max(next.back().plan_position, state.plan_position);
      may_stay = false;
    }
    if (may_stay) next.push_back(state);
  }
  return next;
}

void Tracker::for_each_next_output(const OutputVisitor& visit) {
  for (const TrackedState& state : known_.states) {
    if (state.answering) {
      visit(state, state.answering->first, state.answering->second);
      continue;
    }
    for (const TransitionId t : moves_->outputs(run_in(state))) {
      if (is_awaited(state, t)) visit(state, t, 0);
    }
  }
}

Allowed Tracker::allowed() {
  Allowed allowed{.silence = allows_silence()};
  for_each_next_output([&](const TrackedState& state, TransitionId t, std::size_t item) {
    const Response& response = *wire()[t].response;
    std::string text = response.items[item].describe(*state.variables);
    if (channels_ > 1) text += " on " + wire().bindings().connections[response.channel];
    allowed.outputs.insert(std::move(text));
  });
  return allowed;
}

Duration Tracker::patience(Duration by_default) {
  Duration longest{};
  for_each_next_output([&](const TrackedState& /*state*/, TransitionId t, std::size_t /*item*/) {
    longest = std::max(longest, wire()[t].timeout.value_or(by_default));
  });
  return longest;
}

bool Tracker::is_specified(TransitionId transition) {
  // A state that can step internally is judged by the states that it steps to, which are here too.
  return std::ranges::all_of(known_.states, [&](const TrackedState& state) {
    return !is_settled(state) ||
           !moves_->accepting(run_in(state), moves_->input_of(transition)).empty() ||
           !moves_->internal(*run_).empty();
  });
}

const TrackedState* Tracker::lead() const {
  const auto rank = [&](const TrackedState& state) {
    return std::pair(state.plan_position, is_settled(state));
  };
  const TrackedState& furthest = *std::ranges::max_element(known_.states, {}, rank);
  return furthest.plan_position < 0 ? nullptr : &furthest;
}

std::pair<Path, TestArguments> Tracker::explanation() const {
  const auto rank = [](const TrackedState& state) {
    return std::tie(state.consumed, state.emitted, state.plan_position);
  };
  std::vector<HistoryStep> steps;
  for (std::uint32_t at = std::ranges::max_element(known_.states, {}, rank)->history; at != 0;
       at = history_[at].before)
    steps.push_back(history_[at]);
  std::ranges::reverse(steps);
  std::pair<Path, TestArguments> result;
  for (const HistoryStep& step : steps) {
    if (step.arguments != 0)
      result.second[result.first.size()] = history_arguments_[step.arguments];
    result.first.push_back(step.transition);
  }
  return result;
}

}  // namespace sogtest
