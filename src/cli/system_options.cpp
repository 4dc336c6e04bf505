#include "cli/system_options.h"

#include <iostream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest {
namespace {

std::optional<Address> address_of(const std::optional<std::string>& text) {
  return text ? std::optional(Address::parse(*text)) : std::nullopt;
}

bool sends_bytes(const Bindings& bindings) {
  const auto is_bytes = [](const Exchange& e) { return e.stimulus && e.stimulus->lines.empty(); };
  return std::ranges::any_of(bindings.labels,
                             [&](const auto& entry) { return is_bytes(entry.second); }) ||
         std::ranges::any_of(bindings.setup, is_bytes) ||
         std::ranges::any_of(bindings.teardown, is_bytes) ||
         std::ranges::any_of(bindings.reset, is_bytes);
}

}  // namespace

SystemOptions::SystemOptions(CommandLine& line) {
  line.text("connect", "HOST:PORT", connect_, "The system is a TCP server there");
  line.text("listen", "HOST:PORT", listen_, "The system is a TCP client, and connects here");
  line.text("stdio", "COMMAND", stdio_, "The system is this command, on its standard streams");
  line.text("torx", "COMMAND", torx_, "This TorX adapter program drives the system");
  line.text("start", "COMMAND", start_, "Launch the system, and stop it afterwards");
  line.text("reset-command", "COMMAND", reset_, "Run this before each test");
  line.seconds("timeout", timeout_, "How long the system may take to answer");
  line.seconds("connect-timeout", connect_timeout_, "How long to try for a connection");
  line.seconds("reset-timeout", reset_timeout_, "How long the reset command may take");
  add_marks_option(line, keeps_marks_);
}

std::unique_ptr<System> SystemOptions::open(const Bindings& bindings) const {
  const std::array ways{&connect_, &listen_, &stdio_, &torx_};
  if (std::ranges::count_if(ways, [](const auto* way) { return way->has_value(); }) != 1)
    throw InputError(
        "say how to reach the system, with one of --connect, --listen, --stdio and --torx");
  if (stdio_ || torx_) {
    const std::string option = stdio_ ? "--stdio" : "--torx";
    if (start_) throw InputError(option + " starts the system itself; leave --start out");
    if (bindings.channel_count() > 1)
      throw InputError(option + " is one connection, but the bindings name several");
  }
  if (torx_ && sends_bytes(bindings))
    throw InputError("--torx carries labels, but the bindings send hex bytes");
  if (reset_ && !bindings.reset.empty())
    throw InputError("the bindings have a reset message; leave --reset-command out");
  auto system = std::make_unique<System>(SystemAccess{
      address_of(connect_), address_of(listen_), stdio_, torx_, start_, reset_,
      duration_of(connect_timeout_), duration_of(timeout_), duration_of(reset_timeout_)});
  if (const Address* address = system->listening_at())
    std::cerr << fmt::format("listening on {}\n", address->to_string());
  return system;
}

TestingOptions SystemOptions::testing() const {
  return {duration_of(timeout_), keeps_marks_ || torx_};
}

std::string SystemOptions::replay_command(const std::string& suite_path) const {
  std::string command = "sogtest replay " + shell_word(suite_path);
  const auto add = [&](std::string_view option, const std::optional<std::string>& value) {
    if (value) command += fmt::format(" --{} {}", option, shell_word(*value));
  };
  add("connect", connect_);
  add("listen", listen_);
  add("stdio", stdio_);
  add("torx", torx_);
  add("start", start_);
  add("reset-command", reset_);
  if (timeout_ != default_timeout) add("timeout", fmt::format("{}", timeout_));
  if (connect_timeout_ != default_connect_timeout)
    add("connect-timeout", fmt::format("{}", connect_timeout_));
  if (reset_timeout_ != default_reset_timeout)
    add("reset-timeout", fmt::format("{}", reset_timeout_));
  return keeps_marks_ ? command + " --keep-marks" : command;
}

void add_marks_option(CommandLine& line, bool& keeps_marks) {
  line.flag("keep-marks", keeps_marks, "Keep ? and ! on the wire, as JTorX does");
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  return "'" + boost::algorithm::replace_all_copy(text, "'", R"('\'')") + "'";
}

}  // namespace sogtest
