// Two-phase commit, written with the C++ node header. The argument `boss` makes it the coordinator.
//
// With --forgetful, the boss does not write its decision to disk, so a reboot may reverse it.
// With --respawn, it asks for a new process at each start.

#include <iostream>
#include <set>
#include <string>

#include "../adapters/node/sogtest_node.h"

namespace {

using sogtest::node::Claim;
using sogtest::node::Json;
using sogtest::node::Node;

class Boss final : public Node {
 public:
  explicit Boss(bool is_forgetful) : is_forgetful_(is_forgetful) {}

  void start() override {
    if (!rebooted()) return broadcast("prepare");
    decide(disk().is_null() ? Json("abort") : disk());
  }
  void receive(const std::string& /*sender*/, const Json& /*message*/) override {
    if (decision_.is_null() && ++votes_ == nodes().size() - 1) decide("commit");
  }
  void peer_down(const std::string& /*peer*/) override {
    if (decision_.is_null()) decide("abort");
  }
  Json state() const override { return {{"votes", votes_}, {"decision", decision_}}; }
  Claim classify(const Json& state, const Json& /*disk*/, const std::string& /*sender*/,
                 const Json& message) const override {
    if (!state.at("decision").is_null()) return Claim::discard();
    return message.is_null() ? Claim::constant("abort") : Claim::increment();
  }

 private:
  void decide(const Json& decision) {
    decision_ = decision;
    if (!is_forgetful_) disk() = decision;
    broadcast(decision);
  }

  bool is_forgetful_;
  std::size_t votes_ = 0;
  Json decision_;
};

class Worker final : public Node {
 public:
  void receive(const std::string& sender, const Json& message) override {
    if (message == "prepare") return send(sender, "yes");
    if (!disk().is_null()) return;
    disk() = message;
    event(message);
  }
  Json state() const override { return nullptr; }
};

}  // namespace

int main(int argc, char** argv) try {
  const std::set<std::string> words(argv + 1, argv + argc);
  sogtest::node::serve(
      [&]() -> std::unique_ptr<Node> {
        if (words.contains("boss")) return std::make_unique<Boss>(words.contains("--forgetful"));
        return std::make_unique<Worker>();
      },
      !words.contains("--respawn"));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
