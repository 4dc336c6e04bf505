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
  for (const auto& [name, value] : values) (*variables)[name] = value;
  state.variables = std::move(variables);
}

}  // namespace

Tracker::Tracker(const Moves& moves)
    : moves_(&moves),
      channels_(static_cast<Channel>(wire().bindings().channel_count())),
      run_(wire().model().start()),
      proved_(wire().model().transition_count()) {}

void Tracker::restart(Variables variables) {
  run_->restart();
  for (auto& tape : inputs_) tape.clear();
  for (auto& tape : lines_) tape.clear();
  left_specification_ = false;
  plan_.clear();
  history_.assign(1, {});
  history_arguments_.assign(1, {});
  close({{.variables = std::make_shared<Variables>(std::move(variables))}});
  adopt_closure();
}

void Tracker::sent(TransitionId transition, Variables arguments) {
  SentInput input{moves_->input_of(transition), std::move(arguments), {}};
  for (Channel c = 0; c < channels_; ++c) input.lines_before[c] = lines_[c].size();
  inputs_[wire()[transition].stimulus->channel].append(std::move(input));
  close(states_);
  adopt_closure();
}

bool Tracker::received(Channel channel, ReceivedLine line) {
  lines_[channel].append(std::move(line));
  close(states_);
  if (!adopt_closure()) {
    lines_[channel].take_back();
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

void Tracker::follow(Path plan, std::size_t from) {
  plan_ = std::move(plan);
  for (std::size_t i = 0; i < states_.size(); ++i) states_[i].plan_position = i == from ? 0 : -1;
  close(states_);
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

  const bool is_planned = state.plan_position >= 0 && state.plan_position < std::ssize(plan_) &&
                          plan_[state.plan_position] == transition;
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
  const ReceivedLine* line = lines_[response.channel].at(state.emitted[response.channel]++);
  if (line == nullptr) return std::nullopt;
  const Expectation& item = response.items[state.answering->second++];
  Variables captured;
  if (*line ? !item.matches(**line, *state.variables, captured)
            : item.kind() != Expectation::Kind::close)
    return std::nullopt;
  assign(state, captured);
  if (state.answering->second == response.items.size()) state.answering.reset();
  return state;
}

/// Adds all that may have happened unseen, and all that explains the lines received.
void Tracker::close(const std::vector<TrackedState>& seeds) {
  closure_.clear();
  for (const TrackedState& seed : seeds) closure_.add(seed);
  while (const auto index = closure_.take_pending()) expand(*index);
  if (closure_.has_unspecified_input()) left_specification_ = true;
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
  const SentInput* input = inputs_[channel].at(state.consumed[channel]);
  if (input != nullptr &&
      std::ranges::equal(state.emitted, input->lines_before, std::greater_equal())) {
    const std::vector<TransitionId> accepting = moves_->accepting(run_in(state), input->input);
    for (const TransitionId t : accepting) closure_.add(after(state, t, input->arguments));
    if (accepting.empty()) refused |= 1U << channel;
  }
  const ReceivedLine* line = lines_[channel].at(state.emitted[channel]);
  if (line == nullptr) return;
  for (const TransitionId t : moves_->emitting(run_in(state), line->value_or(""))) {
    if (wire()[t].response->channel != channel) continue;
    if (auto next = after_next_item(after(state, t))) closure_.add(std::move(*next));
  }
}

bool Tracker::has_unread_line(const TrackedState& state) const {
  for (Channel c = 0; c < channels_; ++c) {
    if (state.emitted[c] < lines_[c].size()) return true;
  }
  return false;
}

bool Tracker::is_settled(const TrackedState& state) const {
  for (Channel c = 0; c < channels_; ++c) {
    if (state.consumed[c] < inputs_[c].size()) return false;
  }
  return !state.answering && !has_unread_line(state);
}

/// Whether anything can still happen to the state that has not happened to it in the closure.
bool Tracker::is_worth_keeping(const TrackedState& state) {
  const auto is_awaited = [&](TransitionId t) {
    const Channel channel = wire()[t].response->channel;
    return state.emitted[channel] == lines_[channel].size();
  };
  if (state.answering) return is_awaited(state.answering->first);
  if (is_settled(state)) return true;
  // An input that is yet to be sent may overtake one on another channel, but not a line.
  if (!has_unread_line(state) && (channels_ > 1 || state.diverges)) return true;
  return std::ranges::any_of(moves_->outputs(run_in(state)), is_awaited);
}

bool Tracker::adopt_closure() {
  std::vector<TrackedState> kept;
  for (std::size_t index = 0; index < closure_.size(); ++index) {
    if (is_worth_keeping(closure_[index])) kept.push_back(std::move(closure_[index]));
  }
  if (kept.empty()) return false;
  states_ = std::move(kept);
  for (Channel c = 0; c < channels_; ++c) {
    inputs_[c].drop_before(std::ranges::min_element(states_, {}, [c](const auto& s) {
                             return s.consumed[c];
                           })->consumed[c]);
    const std::uint32_t read_by_all = std::ranges::min_element(states_, {}, [c](const auto& s) {
                                        return s.emitted[c];
                                      })->emitted[c];
    lines_[c].drop_before(read_by_all);
    if (lines_[c].size() - read_by_all > max_lag) {
      throw LimitReached(fmt::format(
          "an output on one connection may be more than {} lines behind another", max_lag));
    }
  }
  if (states_.size() == 1) {  // Anchoring here keeps snapshots short, however long the test is.
    run_in(states_.front()).anchor();
    states_.front().snapshot.clear();
  }
  return true;
}

void Tracker::prove_common_steps() {
  if (left_specification_) return;
  for (const TransitionId t : states_.front().fired) {
    const auto has_fired = [&](const TrackedState& s) {
      return std::ranges::binary_search(s.fired, t) && !(s.answering && s.answering->first == t);
    };
    if (std::ranges::all_of(states_, has_fired)) proved_.insert(t);
  }
  for (TrackedState& state : states_)
    std::erase_if(state.fired, [&](TransitionId t) { return proved_.contains(t); });
}

/// A system is silent where it has nothing left to do, or where it loops internally.
std::vector<TrackedState> Tracker::after_silence() {
  std::vector<TrackedState> next;
  for (const TrackedState& state : states_) {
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

template <class Visit>
void Tracker::for_each_next_output(Visit visit) {
  for (const TrackedState& state : states_) {
    if (state.answering) {
      visit(state, wire()[state.answering->first], state.answering->second);
      continue;
    }
    for (const TransitionId t : moves_->outputs(run_in(state))) visit(state, wire()[t], 0);
  }
}

Allowed Tracker::allowed() {
  Allowed allowed{.silence = !after_silence().empty()};
  for_each_next_output([&](const TrackedState& state, const Exchange& exchange, std::size_t item) {
    std::string text = exchange.response->items[item].describe(*state.variables);
    if (channels_ > 1) text += " on " + wire().bindings().connections[exchange.response->channel];
    allowed.outputs.insert(std::move(text));
  });
  return allowed;
}

Duration Tracker::patience(Duration by_default) {
  std::optional<Duration> longest;
  for_each_next_output(
      [&](const TrackedState& /*state*/, const Exchange& exchange, std::size_t /*item*/) {
        longest = std::max(longest, std::optional(exchange.timeout.value_or(by_default)));
      });
  return longest.value_or(Duration::zero());
}

bool Tracker::is_specified(TransitionId transition) {
  // A state that can step internally is judged by the states that it steps to, which are here too.
  return std::ranges::all_of(states_, [&](const TrackedState& state) {
    return !is_settled(state) ||
           !moves_->accepting(run_in(state), moves_->input_of(transition)).empty() ||
           !moves_->internal(*run_).empty();
  });
}

const TrackedState* Tracker::lead() const {
  const auto rank = [&](const TrackedState& state) {
    return std::pair(state.plan_position, is_settled(state));
  };
  const TrackedState& furthest = *std::ranges::max_element(states_, {}, rank);
  return furthest.plan_position < 0 ? nullptr : &furthest;
}

std::pair<Path, TestArguments> Tracker::explanation() const {
  const auto rank = [](const TrackedState& state) {
    return std::tie(state.consumed, state.emitted, state.plan_position);
  };
  std::vector<HistoryStep> steps;
  for (std::uint32_t at = std::ranges::max_element(states_, {}, rank)->history; at != 0;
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
