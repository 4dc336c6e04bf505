#include <sstream>

#include <sys/mman.h>
#include <unistd.h>

#include "adapters/node_protocol.h"
#include "adapters/stream_link.h"
#include "adapters/torx.h"
#include "conformance/player.h"
#include "exports/torx_explorer.h"
#include "samples.h"
#include "support/errors.h"
#include "targets.h"

namespace sogtest::fuzz {
namespace {

using Kind = Observation::Kind;

constexpr Duration timeout = std::chrono::seconds(1);

/// The other side says the lines of a text, whatever it is sent, and then closes.
class Monologue final : public Link {
 public:
  explicit Monologue(const std::string& text) : text_(text) {}

  void send(Channel /*channel*/, std::string_view /*bytes*/) override {}
  void finish_sending() override {}
  Observation receive(Duration /*timeout*/) override {
    std::string line;
    if (!std::getline(text_, line)) return {Kind::closed};
    if (line.ends_with('\r')) line.pop_back();
    return {Kind::line, 0, line};
  }

 private:
  std::istringstream text_;
};

Descriptor file_in_memory(const std::string& bytes) {
  Descriptor file(memfd_create("input", 0));
  require(pwrite(file.number(), bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "memory holds the input");
  return file;
}

}  // namespace

void lines(const std::string& input) {
  // The padding puts the end of the first read in the middle of the input.
  constexpr std::size_t block = 16384;
  const std::string bytes = std::string(block - input.size() / 2 % block, ' ') + input;
  if (bytes.size() > max_line_bytes) return;
  StreamLink link(timeout);
  link.add(file_in_memory(bytes));
  Monologue oracle(bytes);
  for (Observation due{Kind::line}; due.kind == Kind::line;) {
    due = oracle.receive(timeout);
    const Observation seen = link.receive(timeout);
    require(seen.kind == due.kind && seen.line == due.line, "lines end where getline ends them");
  }
}

void torx_adapter(const std::string& input) {
  try {
    const auto link = link_through_torx(std::make_unique<Monologue>(input), timeout, timeout);
    do {
      link->send(0, "coin\n");
    } while (link->receive(timeout).kind != Kind::closed);
  } catch (const EnvironmentError&) {
    // This is how a breach of the protocol is reported.
  }
}

void torx_explorer(const std::string& input) {
  Monologue link(input);
  serve_torx_explorer(sample_net(), link);
}

void node(const std::string& input) {
  static const auto sample =
      exploration::read_cluster({"sample.json", std::string(samples::cluster_json)});
  exploration::Values values;
  const exploration::NodeProtocol protocol(sample, values);
  exploration::Reaction reaction;
  if (input.find("hello") != std::string::npos) {
    exploration::NodeProtocol::read_hello(input);
  } else if (input.find("claim") != std::string::npos) {
    protocol.read_claim(input);
  } else {
    protocol.read_reaction(input, reaction);
    values.reworded(reaction.after.memory, [](std::string_view /*word*/) { return "n1"; });
    for (const exploration::ValueId event : reaction.events) values.string(event);
  }
}

void serve(const std::string& input) {
  for (const Specification* const specification : {&sample_automaton(), &sample_net()}) {
    const Wire wire(*specification);
    Monologue link(input);
    play(Moves(wire), link, 1, [](const std::string& /*input*/) {});
  }
}

}  // namespace sogtest::fuzz
