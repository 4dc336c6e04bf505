#include "conformance/line_talk.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

void LineTalk::open(const Connector& connect) {
  link_.reset();
  link_ = connect(bindings_->channel_count());
  closed_ = closed_again_ = 0;
  held_.clear();
}

void LineTalk::send(const Stimulus& stimulus, const Variables& variables) {
  bytes_ = stimulus.bytes;
  if (stimulus.lines.empty())
    transcript_.add(Transcript::Kind::sent_bytes, stimulus.channel, bytes_);
  for (const TextTemplate& text : stimulus.lines) {
    const std::optional<std::string> line = text.fill(variables);
    if (!line)
      throw LimitReached(
          fmt::format("no reply has given a value for {}", quote(text.with(variables).text())));
    if (line->find_first_of("\r\n") != std::string::npos) {
      throw LimitReached(
          fmt::format("a captured value would put a line break in {}", quote(*line)));
    }
    transcript_.add(Transcript::Kind::sent, stimulus.channel, *line);
    bytes_.append(*line).append(bindings_->line_ending);
  }
  closed_again_[stimulus.channel] = closed_[stimulus.channel];
  if (!closed_[stimulus.channel]) link_->send(stimulus.channel, bytes_);
}

Observation LineTalk::receive_on(std::optional<Channel> channel, Duration timeout,
                                 const Variables& variables) {
  constexpr std::size_t max_held = 1000;
  const auto is_wanted = [&](const Observation& seen) {
    return seen.channel == channel.value_or(seen.channel);
  };
  if (const auto held = std::ranges::find_if(held_, is_wanted); held != held_.end()) {
    Observation seen = std::move(*held);
    held_.erase(held);
    return seen;
  }
  for (;;) {
    Observation seen = next(timeout, variables);
    if (seen.kind == Observation::Kind::silence || is_wanted(seen) || held_.size() == max_held)
      return seen;
    held_.push_back(std::move(seen));
  }
}

Observation LineTalk::next(Duration timeout, const Variables& variables) {
  using Clock = std::chrono::steady_clock;
  for (Channel channel = 0; closed_again_.any(); ++channel) {
    if (!closed_again_[channel]) continue;
    closed_again_[channel] = false;
    transcript_.add(Transcript::Kind::closed, channel);
    return {Observation::Kind::closed, channel};
  }
  const Clock::time_point deadline =
      bindings_->ignored.empty() ? Clock::time_point() : Clock::now() + timeout;
  Observation seen = link_->receive(timeout);
  const auto fits = [&](const Expectation& ignored) {
    Variables captured;
    return ignored.matches(seen.line, variables, captured);
  };
  for (std::size_t count = 0;
       seen.kind == Observation::Kind::line && std::ranges::any_of(bindings_->ignored, fits);
       ++count) {
    if (count == max_ignored_lines)
      throw LimitReached(fmt::format("the system sent more than {} ignored lines in a row", count));
    seen = link_->receive(
        std::max(Duration::zero(), std::chrono::ceil<Duration>(deadline - Clock::now())));
  }
  if (seen.kind == Observation::Kind::line)
    transcript_.add(Transcript::Kind::received, seen.channel, seen.line);
  if (seen.kind == Observation::Kind::silence) transcript_.add(Transcript::Kind::silence);
  if (seen.kind == Observation::Kind::closed) {
    transcript_.add(Transcript::Kind::closed, seen.channel);
    closed_[seen.channel] = true;
  }
  return seen;
}

}  // namespace sogtest
