#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "conformance/replay.h"
#include "model/petri_net.h"

namespace sogtest::oracle {

/// Gets what was sent, less its last line ending, and returns the lines to send back, joined by
/// `|`. The input "" stands for connecting, and the line CLOSE closes the connection.
using Responder = std::function<std::string(const std::string& input)>;

/// A system in memory. Each link gets its own copy of the responder.
Connector responding(Responder responder);
Connector scripted(std::map<std::string, std::string> script);

/// A system that conforms to the net, behind a wire with random delays on a clock of its own.
/// Labels are `?input`, `!output`, `tau` or calls; one that ends in `1` uses the second channel, if
/// there is one. Each link goes its own random way.
Connector conforming(const NetDrawing& net, std::uint64_t seed);

/// A small net with labels of every kind that `conforming` knows.
NetDrawing random_protocol(std::uint64_t seed);
/// Bindings that put the labels that end in 1 on a second connection.
std::string two_connections(const NetDrawing& net);

Specification specification_of(const NetDrawing& net, const std::string& bindings = "{}");
/// Replays all of the suite.
RunResult replay_all(const Suite& suite, const Connector& connect, ReplayOptions options = {});

}  // namespace sogtest::oracle
