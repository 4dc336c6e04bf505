#pragma once

#include <array>
#include <stdexcept>
#include <string>

#include "explore/step.h"

namespace sogtest::exploration {

/// What a node says that a message would do to it in some state.
struct Claim {
  enum class Kind : std::uint8_t { discard, increment, constant, modify };

  Kind kind = Kind::modify;
  ValueId constant = ValueId::null;
};

/// Indexed by Claim::Kind.
constexpr std::array<const char*, 4> claim_names{"discard", "increment", "constant", "modify"};

/// What an exploration can find.
enum class Problem : std::uint8_t {
  violation,
  died,
  hung,
  nondeterministic,
  false_claim,
  bad_reply,
};

/// Whether the system is at fault, rather than the way in which it is put under test.
constexpr bool is_failure(Problem problem) {
  return problem == Problem::violation || problem == Problem::died || problem == Problem::hung;
}

/// A node did something after which the search cannot go on.
class NodeError : public std::runtime_error {
 public:
  NodeError(Problem problem, const std::string& reason)
      : std::runtime_error(reason), problem_(problem) {}
  Problem problem() const { return problem_; }

 private:
  Problem problem_;
};

/// The nodes of a cluster, which share nothing: the seam between the search and real processes.
/// A NodeError drops all that was posted, and every node must then start again.
class Nodes {
 public:
  virtual ~Nodes() = default;

  /// Queues a step other than a crash, so that nodes can work ahead and side by side. After a start
  /// or a reboot, a node remembers nothing but the disk that it is given.
  virtual void post(const Step& step) = 0;
  /// The reaction to the oldest step that is queued for the node.
  virtual Reaction collect(NodeId node) = 0;
  /// Changes nothing. The state is one that the receiver has reported, not always the last.
  virtual Claim classify(LocalState state, const Step& delivery) = 0;
};

}  // namespace sogtest::exploration
