#include <atomic>
#include <iostream>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/system_options.h"
#include "conformance/player.h"
#include "exports/torx_explorer.h"
#include "formats/json_writer.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

std::string json_summary(const Address& address) {
  JsonWriter json;
  json.open_object(JsonWriter::Layout::one_line).key("host").string(address.host);
  json.key("port").number(address.port).close();
  return std::move(json).finish();
}

}  // namespace

ExitCode serve_command(CommandLine& line) {
  std::optional<std::string> listen;
  std::optional<std::string> connect;
  bool uses_stdio = false;
  bool explores = false;
  bool keeps_marks = false;
  std::uint64_t seed = 1;
  bool as_json = false;
  line.text("listen", "HOST:PORT", listen,
            "Serve connections here; a bare port means loopback, and port 0 a free one");
  line.text("connect", "HOST:PORT", connect, "Play once, as the client of a tester there");
  line.flag("stdio", uses_stdio, "Play once, on standard input and output");
  line.flag("torx-explorer", explores,
            "Answer the TorX explorer protocol on standard input and output");
  add_marks_option(line, keeps_marks);
  add_seed_option(line, seed);
  ModelOptions model(line);
  add_json_option(line, as_json);
  line.parse();
  if ((listen ? 1 : 0) + (connect ? 1 : 0) + (uses_stdio || explores ? 1 : 0) != 1) {
    throw InputError(
        "say where to play, with one of --listen, --connect, --stdio and --torx-explorer");
  }

  const Specification specification = model.load();
  const Wire wire(specification, keeps_marks);
  const Moves moves(wire);
  std::atomic<std::uint64_t> connections = 0;
  const auto session = [&](Link& link) {
    play(moves, link, seed + connections++, [](const std::string& input) {
      std::cerr << fmt::format("ignored {}, which the current state does not specify\n",
                               quote(input));
    });
  };
  if (listen) {
    TcpListener listener(Address::parse(*listen));
    const Address& bound = listener.address();
    listener.serve(
        [&] {
          print(as_json ? json_summary(bound)
                        : fmt::format("listening on {}\n", bound.to_string()));
        },
        session);
  } else if (connect) {
    const SystemAccess tester{.connect = Address::parse(*connect),
                              .connect_timeout = std::chrono::seconds(5),
                              .stall_timeout = std::chrono::hours(1)};
    session(*System(tester).open(1));
  } else if (explores) {
    serve_torx_explorer(specification, *link_to_parent());
  } else {
    session(*link_to_parent());
  }
  return ExitCode::done;
}

}  // namespace sogtest
