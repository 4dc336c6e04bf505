#include "conformance/transcript.h"

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {

void Transcript::add(Kind kind, Channel channel, std::string_view text) {
  constexpr std::size_t longest = 256;
  Event& event = events_[count_++ % events_.size()];
  event.kind = kind;
  event.channel = channel;
  event.text = text.substr(0, longest);
}

std::vector<std::string> Transcript::recent() const {
  constexpr std::array verbs{"sent", "sent raw", "received", "closed", "silence"};
  std::vector<std::string> lines;
  for (std::size_t number = earlier(); number < count_; ++number) {
    const Event& event = events_[number % events_.size()];
    const char* verb = verbs.at(index_of(event.kind));
    std::string line =
        event.kind >= Kind::closed ? verb : fmt::format("{:8} {}", verb, quote(event.text));
    lines.push_back(event.kind == Kind::silence ? line : line + on(event.channel));
  }
  return lines;
}

std::string Transcript::on(Channel channel) const {
  return bindings_->channel_count() > 1 ? " on " + bindings_->connections[channel] : "";
}

}  // namespace sogtest
