#pragma once

#include <memory>
#include <string>

#include "conformance/link.h"

namespace sogtest {

/// Starts a TorX adapter program, and drives a system through it. The adapter decides when the
/// system is silent, and is told `timeout` for that. It may take `patience` longer to reply.
///
/// The link's calls throw EnvironmentError if the adapter reports an error or breaks the protocol,
/// and LimitReached if it does not apply an input.
std::unique_ptr<Link> link_through_torx(const std::string& command, Duration timeout,
                                        Duration patience);

/// The same, with an adapter that is running already.
std::unique_ptr<Link> link_through_torx(std::unique_ptr<Link> adapter, Duration timeout,
                                        Duration patience);

}  // namespace sogtest
