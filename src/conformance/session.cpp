#include "conformance/session.h"

#include <random>

#include <fmt/format.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Outcome = Session::Outcome;
using Kind = Observation::Kind;

/// Outputs that the model allows and the tester did not ask for; past this many it stops waiting.
constexpr std::size_t max_stray_outputs = 1000;

std::string describe(const Allowed& allowed) {
  constexpr std::size_t listed = 8;
  std::vector<std::string> choices(allowed.outputs.begin(), allowed.outputs.end());
  if (choices.size() > listed) {
    choices.resize(listed);
    choices.push_back(count_of(allowed.outputs.size() - listed, "other output"));
  }
  if (allowed.silence) choices.emplace_back("silence");
  return fmt::format("{}", fmt::join(choices, " or "));
}

/// Not from the seed: a value must differ from those of earlier runs against the same system.
Variables fresh_values(const Bindings& bindings) {
  Variables values = bindings.fresh;
  for (auto& entry : values) {
    std::random_device device;
    entry.second += fmt::format("{:08x}{:08x}", device(), device());
  }
  return values;
}

}  // namespace

Session::Session(const Moves& moves, const Connector& connect, Duration timeout)
    : wire_(&moves.wire()),
      connect_(&connect),
      timeout_(timeout),
      tracker_(moves),
      talk_(wire_->bindings()) {}

template <class Action>
Outcome Session::guarded(Action action) {
  try {
    return action();
  } catch (const LimitReached& limit) {
    doubt_ = limit.what();
  } catch (const std::overflow_error& overflow) {
    doubt_ = overflow.what();
  }
  return Outcome::unsure;
}

Outcome Session::begin() {
  const Bindings& bindings = wire_->bindings();
  talk_.transcript().clear();
  is_unconfirmed_ = false;
  return guarded([&] {
    Variables values = fresh_values(bindings);
    tracker_.restart(values);
    std::optional<Surprise> surprise;
    if (!talk_.is_open()) {
      talk_.open(*connect_);
      if ((surprise = run_script(talk_, bindings.greetings(), timeout_, values)))
        return reject(surprise->seen, surprise->waited,
                      "the bindings expect " + surprise->expected);
      surprise = run_script(talk_, bindings.reset, timeout_, values);
    }
    if (!surprise) surprise = run_script(talk_, bindings.setup, timeout_, values);
    if (values != variables()) tracker_.restart(std::move(values));
    return surprise ? doubt_after(*surprise) : Outcome::as_planned;
  });
}

Outcome Session::follow(Path plan, std::size_t from, const ArgumentsFor& arguments_for) {
  confirmed_ = 0;
  return guarded([&] {
    tracker_.follow(std::make_shared<Path>(std::move(plan)), from);
    for (;;) {
      const TrackedState* lead = tracker_.lead();
      if (lead == nullptr) return Outcome::deviated;
      const auto position = static_cast<std::size_t>(lead->plan_position);
      const bool is_settled = tracker_.is_settled(*lead);
      if (is_settled && (!is_unconfirmed_ || position == tracker_.plan().size()))
        confirmed_ = position;
      if (is_settled && position == tracker_.plan().size()) return Outcome::as_planned;
      if (const Outcome outcome = is_settled ? take_step(*lead, arguments_for) : await_answer();
          outcome != Outcome::as_planned)
        return outcome;
    }
  });
}

/// Internal steps never come here: the tracker takes them by itself.
Outcome Session::take_step(const TrackedState& lead, const ArgumentsFor& arguments_for) {
  const std::int64_t position = lead.plan_position;
  const TransitionId transition = tracker_.plan()[position];
  const Exchange& exchange = (*wire_)[transition];
  if (exchange.stimulus) {
    Variables arguments = arguments_for(position, transition);
    Variables merged = arguments;
    if (!merged.empty()) merged.insert(lead.variables->begin(), lead.variables->end());
    talk_.send(*exchange.stimulus, merged.empty() ? *lead.variables : merged);
    tracker_.sent(transition, std::move(arguments));
    input_timeout_ = std::max(is_unconfirmed_ ? input_timeout_ : Duration::zero(),
                              exchange.timeout.value_or(Duration::zero()));
    is_unconfirmed_ = true;
    if (!exchange.expects_silence()) return Outcome::as_planned;
  }
  const Outcome outcome =
      observe(exchange.expects_silence() ? std::optional(exchange.timeout.value_or(timeout_))
                                         : std::nullopt);
  const bool is_stuck = tracker_.lead() != nullptr && tracker_.lead()->plan_position <= position;
  return outcome == Outcome::as_planned && is_stuck ? Outcome::deviated : outcome;
}

Outcome Session::observe(std::optional<Duration> at_least) {
  return guarded([&] {
    const Duration patience =
        std::max({tracker_.patience(timeout_), at_least.value_or(Duration::zero()),
                  is_unconfirmed_ ? input_timeout_ : Duration::zero()});
    const Duration timeout = patience == Duration::zero() ? timeout_ : patience;
    return judge(talk_.receive(timeout, variables()), timeout);
  });
}

/// A system that steps internally for ever may never take an input, so waiting longer tells
/// nothing.
Outcome Session::await_answer() {
  const std::size_t silences = silences_;
  const Outcome outcome = observe();
  const auto is_settled = [&](const TrackedState& state) { return tracker_.is_settled(state); };
  const TrackedState* lead = tracker_.lead();
  if (outcome != Outcome::as_planned || silences_ == silences ||
      (lead != nullptr ? is_settled(*lead) : std::ranges::any_of(tracker_.states(), is_settled)))
    return outcome;
  doubt_ = "the system stayed silent, and may be stepping internally for ever";
  return Outcome::unsure;
}

Outcome Session::settle(std::vector<std::size_t>& settled) {
  for (std::size_t strays = 0; strays < max_stray_outputs; ++strays) {
    settled.clear();
    for (std::size_t i = 0; i < tracker_.states().size(); ++i) {
      if (tracker_.is_settled(tracker_.states()[i])) settled.push_back(i);
    }
    if (!settled.empty()) return Outcome::as_planned;
    if (const Outcome outcome = await_answer(); outcome != Outcome::as_planned) return outcome;
  }
  doubt_ = fmt::format("the system sent {} outputs, and may still not have taken the last input",
                       max_stray_outputs);
  return Outcome::unsure;
}

Outcome Session::judge(const Observation& seen, Duration waited) {
  is_unconfirmed_ = false;
  silences_ += seen.kind == Kind::silence ? 1 : 0;
  const bool is_allowed =
      seen.kind == Kind::silence ? tracker_.heard_silence()
      : seen.kind == Kind::line
          ? tracker_.received(seen.channel, seen.line)
          : seen.kind == Kind::closed && tracker_.received(seen.channel, std::nullopt);
  if (is_allowed) return Outcome::as_planned;
  if (!tracker_.left_specification())
    return reject(seen, waited, "the model allows only " + sogtest::describe(tracker_.allowed()));
  doubt_ = fmt::format(
      "the system {}, after an input that may have reached a state that does not specify it",
      describe(seen, waited));
  return Outcome::unsure;
}

std::string Session::describe(const Observation& seen, Duration waited) {
  const std::string on = talk_.transcript().on(seen.channel);
  if (seen.kind == Kind::line) return fmt::format("sent {}{}", quote(seen.line), on);
  if (seen.kind == Kind::unfinished)
    return fmt::format("sent {}{} and no line ending", quote(seen.line), on);
  if (seen.kind == Kind::crashed) return fmt::format("crashed ({})", seen.line);
  if (seen.kind == Kind::closed) return "closed the connection" + on;
  if (seen.kind == Kind::overlong)
    return fmt::format("sent a line of more than {} bytes{}", max_line_bytes, on);
  return fmt::format("sent nothing for {:g} s", seconds_of(waited));
}

Outcome Session::reject(const Observation& seen, Duration waited, const std::string& allowed) {
  failure_ = {fmt::format("the system {}, but {}", describe(seen, waited), allowed),
              talk_.transcript().recent(), talk_.transcript().earlier()};
  std::tie(failure_.path, failure_.arguments) = tracker_.explanation();
  failure_.transition = transition_to_blame();
  if (const TrackedState* lead = tracker_.lead())
    confirmed_ = static_cast<std::size_t>(lead->plan_position);
  if (seen.kind == Kind::silence) {
    const auto start = std::chrono::steady_clock::now();
    if (talk_.receive(waited, variables()).kind == Kind::line) {
      failure_.late_by =
          waited + std::chrono::ceil<Duration>(std::chrono::steady_clock::now() - start);
    }
  }
  return Outcome::failed;
}

/// The one whose output was due, by the plan or else by the model; otherwise the last visible one.
std::optional<TransitionId> Session::transition_to_blame() {
  const TrackedState* lead = tracker_.lead();
  const TrackedState& state = lead != nullptr ? *lead : tracker_.states().front();
  if (state.answering) return state.answering->first;
  if (lead != nullptr && lead->plan_position < std::ssize(tracker_.plan())) {
    const TransitionId planned = tracker_.plan()[lead->plan_position];
    if (!(*wire_)[planned].stimulus) return planned;
  }
  if (!tracker_.allows_silence()) {
    for (const TransitionId t : tracker_.run_in(state).enabled()) {
      if (!(*wire_)[t].stimulus && (*wire_)[t].expects_lines()) return t;
    }
  }
  const auto is_visible = [&](TransitionId t) {
    return (*wire_)[t].stimulus || (*wire_)[t].response;
  };
  const auto last = std::find_if(failure_.path.rbegin(), failure_.path.rend(), is_visible);
  return last == failure_.path.rend() ? std::nullopt : std::optional(*last);
}

Outcome Session::doubt_after(const Surprise& surprise) {
  doubt_ = fmt::format("outside the test, the system {}, but the bindings expect {}",
                       describe(surprise.seen, surprise.waited), surprise.expected);
  return Outcome::unsure;
}

/// Outputs of the model may still come between the script's answers.
Outcome Session::clean_up(std::span<const Exchange> script, Variables& values) {
  Outcome outcome = Outcome::as_planned;
  std::size_t strays = 0;
  const Excuse is_output = [&](const Observation& seen, Duration waited) {
    return ++strays <= max_stray_outputs && (outcome = judge(seen, waited)) == Outcome::as_planned;
  };
  for (const Exchange& exchange : script) {
    if (talk_.is_closed(exchange.channel())) continue;
    if (const auto surprise = run_script(talk_, {&exchange, 1}, timeout_, values, is_output))
      return outcome == Outcome::as_planned ? doubt_after(*surprise) : outcome;
  }
  return Outcome::as_planned;
}

Outcome Session::end(bool confirms) {
  const Bindings& bindings = wire_->bindings();
  return guarded([&] {
    for (std::size_t strays = 0; strays < max_closing_outputs &&
                                 ((confirms && is_unconfirmed_) || !tracker_.allows_silence());
         ++strays) {
      if (const Outcome outcome = observe(); outcome != Outcome::as_planned) return outcome;
    }
    Variables values = variables();
    Outcome outcome = clean_up(bindings.teardown, values);
    if (outcome == Outcome::as_planned && !talk_.is_any_channel_closed())
      outcome = clean_up(bindings.reset, values);
    const bool stays_open = !bindings.reset.empty() && !talk_.is_any_channel_closed();
    return outcome != Outcome::as_planned || stays_open ? outcome : drain();
  });
}

/// Hangs up and reads what is left, so that an extra output after the last step is seen.
Outcome Session::drain() {
  talk_.finish_sending();
  for (std::size_t strays = 0; strays < max_closing_outputs && !talk_.is_every_channel_closed();
       ++strays) {
    const Observation seen = talk_.receive(timeout_, variables());
    if (seen.kind == Kind::silence) break;
    if (seen.kind == Kind::closed) continue;
    if (const Outcome outcome = judge(seen, timeout_); outcome != Outcome::as_planned)
      return outcome;
  }
  talk_.drop();
  return Outcome::as_planned;
}

/// The tear-down is still tried, though its answers can no longer be judged.
void Session::abandon() {
  if (!talk_.is_open()) return;

  guarded([&] {
    for (const Exchange& exchange : wire_->bindings().teardown) {
      if (talk_.is_closed(exchange.channel())) continue;
      if (exchange.stimulus) talk_.send(*exchange.stimulus, variables());
      if (exchange.expects_lines()) talk_.receive(exchange.timeout.value_or(timeout_), variables());
    }
    return Outcome::as_planned;
  });
  talk_.drop();
}

}  // namespace sogtest
