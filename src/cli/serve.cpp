#include <atomic>
#include <iostream>

#include <fmt/core.h>

#include "adapters/tcp.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "conformance/player.h"
#include "formats/json_writer.h"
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
  std::string listen;
  std::uint64_t seed = 1;
  bool as_json = false;
  line.required("listen", "HOST:PORT", listen,
                "Where to listen; a bare port means loopback, and port 0 a free one");
  add_seed_option(line, seed);
  ModelOptions model(line);
  add_json_option(line, as_json);
  line.parse();
  const Address address = Address::parse(listen);

  const Specification specification = model.load();
  const Moves moves(specification);
  std::atomic<std::uint64_t> connections = 0;
  const auto announce = [&](const Address& bound) {
    print(as_json ? json_summary(bound) : fmt::format("listening on {}\n", bound.to_string()));
  };
  serve_tcp(address, announce, [&](Connection& connection) {
    play(moves, connection, seed + connections++, [](const std::string& input) {
      std::cerr << fmt::format("ignored {}, which the current state does not specify\n",
                               quote(input));
    });
  });
  return ExitCode::done;
}

}  // namespace sogtest
