#include "adapters/torx.h"

#include <deque>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include "adapters/process.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Kind = Observation::Kind;

struct Reply {
  std::string keyword;
  std::map<std::string, std::string> fields;
  std::string line;
};

Reply parse_reply(std::string line) {
  Reply reply{.line = std::move(line)};
  std::istringstream text(reply.line);
  text >> reply.keyword >> std::ws;
  for (std::string field; std::getline(text, field, '\t');) {
    if (const std::size_t sign = field.find('='); sign != std::string::npos)
      reply.fields[field.substr(0, sign)] = field.substr(sign + 1);
  }
  return reply;
}

class TorxLink final : public Link {
 public:
  TorxLink(std::unique_ptr<Link> adapter, Duration timeout, Duration patience)
      : timeout_(timeout), patience_(timeout + patience), adapter_(std::move(adapter)) {
    const std::optional<Reply> reply = ask("C_IOKIND");
    if (!reply) throw EnvironmentError("the TorX adapter ended before it answered C_IOKIND");
    if (reply->keyword != "A_IOKIND") reject("C_IOKIND", *reply);
  }

  ~TorxLink() override {
    try {
      if (is_listening_) ask("C_QUIT");
    } catch (const EnvironmentError&) {
      // The verdict stands, and the adapter is stopped all the same.
    }
  }
  TorxLink(const TorxLink&) = delete;
  TorxLink& operator=(const TorxLink&) = delete;

  void send(Channel /*channel*/, std::string_view bytes) override {
    std::istringstream lines{std::string(bytes)};
    for (std::string line; std::getline(lines, line);) {
      if (line.ends_with('\r')) line.pop_back();
      apply(line);
    }
  }

  /// A wait that is longer than the adapter's own is made up of several.
  Observation receive(Duration timeout) override {
    for (Duration waited{}; pending_.empty() && is_listening_ && waited < timeout;
         waited += timeout_) {
      if (const std::optional<Reply> reply = ask("C_OUTPUT")) note_output("C_OUTPUT", *reply);
    }
    if (pending_.empty()) return {Kind::silence};
    Observation seen = std::move(pending_.front());
    pending_.pop_front();
    return seen;
  }

  /// The protocol has no way to hang up and still listen.
  void finish_sending() override {}

 private:
  /// Nothing if the adapter has ended, which is then pending.
  std::optional<Reply> ask(const std::string& command) {
    adapter_->send(0, command + '\n');
    is_listening_ = false;
    Observation seen = adapter_->receive(patience_);
    if (seen.kind == Kind::silence || seen.kind == Kind::unfinished) {
      throw EnvironmentError(fmt::format(
          "the TorX adapter did not answer {} within {:g} s; raise --timeout if it waits longer",
          quote(command), seconds_of(patience_)));
    }
    is_listening_ = seen.kind == Kind::line;
    if (is_listening_) return parse_reply(std::move(seen.line));
    pending_.push_back(std::move(seen));
    return std::nullopt;
  }

  [[noreturn]] static void reject(const std::string& command, const Reply& reply) {
    throw EnvironmentError(
        fmt::format("the TorX adapter answered {} with {}", quote(command), quote(reply.line)));
  }

  void note_output(const std::string& command, const Reply& reply) {
    const auto event = reply.fields.find("event");
    const auto suspension = reply.fields.find("suspension");
    const bool is_suspended = suspension != reply.fields.end() && suspension->second == "1";
    if (reply.keyword != "A_OUTPUT" || (!is_suspended && event == reply.fields.end()))
      reject(command, reply);
    if (!is_suspended && event->second != "delta")
      pending_.push_back({Kind::line, 0, event->second});
  }

  /// An adapter hands over a waiting output in place of taking the input, which is offered again.
  void apply(const std::string& input) {
    constexpr int max_offers = 1000;
    if (input.find('\t') != std::string::npos)
      throw LimitReached("the TorX protocol cannot carry the tab in " + quote(input));
    const std::string command = "C_INPUT event=" + input;
    for (int offers = 0; offers < max_offers; ++offers) {
      const std::optional<Reply> reply = is_listening_ ? ask(command) : std::nullopt;
      if (!reply) return;
      const auto event = reply->fields.find("event");
      if (reply->keyword == "A_INPUT" && (event == reply->fields.end() || event->second == input))
        return;
      if (is_among(reply->keyword, {"A_INPUT", "A_INPUT_ERROR"})) break;
      note_output(command, *reply);
    }
    throw LimitReached("the TorX adapter did not apply " + quote(input));
  }

  Duration timeout_;
  Duration patience_;
  std::unique_ptr<Link> adapter_;
  bool is_listening_ = true;
  std::deque<Observation> pending_;
};

}  // namespace

std::unique_ptr<Link> link_through_torx(const std::string& command, Duration timeout,
                                        Duration patience) {
  const std::string script =
      fmt::format("export TORXTIMEOUT={} TORXTIMEUNIT=milliseconds; {}",
                  std::chrono::ceil<std::chrono::milliseconds>(timeout).count(), command);
  return link_through_torx(link_to_child(script, timeout + patience), timeout, patience);
}

std::unique_ptr<Link> link_through_torx(std::unique_ptr<Link> adapter, Duration timeout,
                                        Duration patience) {
  return std::make_unique<TorxLink>(std::move(adapter), timeout, patience);
}

}  // namespace sogtest
