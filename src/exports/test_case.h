#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "conformance/state_closure.h"
#include "exports/vocabulary.h"

namespace sogtest {

/// A point of a test case, or a verdict.
enum class PointId : std::uint32_t { pass = UINT32_MAX - 2, inconclusive, fail };

constexpr bool is_verdict(PointId point) {
  return point >= PointId::pass;
}
const char* verdict_name(PointId verdict);

struct Branch {
  enum class Kind : std::uint8_t {
    send,
    receive,
    /// Some other line waits on the channel. It stays there, as an earlier output may still be on
    /// its way on another.
    hold,
    silence,
  };

  Kind kind;
  Channel channel = 0;
  bool is_planned = false;
  SentId sent{};
  ClassId lines{};
  PointId next = PointId::inconclusive;
};

/// How long a silence must last.
struct Patience {
  bool is_default = false;  ///< At least the tester's own timeout.
  Duration at_least{};

  void raise(std::optional<Duration> timeout) {
    is_default = is_default || !timeout;
    at_least = std::max(at_least, timeout.value_or(at_least));
  }
};

/// Where the tester sends one stimulus, or else observes. The first branch that fits is taken.
struct Point {
  std::uint32_t first_branch = 0;
  std::uint32_t branch_count = 0;
  /// How many steps of the test's path are behind it.
  std::uint32_t progress = 0;
  /// The verdict for any other line, and for silence if no branch takes it.
  PointId otherwise = PointId::fail;
  Patience patience;
  /// Lines on these channels wait for a later point.
  StateClosure::Channels unheard = 0;
  bool is_planned = false;
  /// The path is done, and what is left is to see that nothing wrong follows.
  bool is_closing = false;
  /// An input has gone out since the last observation.
  bool is_unconfirmed = false;
};

/// A test as a graph that needs no model to give its verdict. It starts at point 0. The planned
/// points come first, in order, and from every point some way leads to pass.
struct TestCase {
  std::string id;
  IdVector<PointId, Point> points;
  std::vector<Branch> branches;

  std::span<const Branch> branches_of(PointId point) const {
    return std::span(branches).subspan(points[point].first_branch, points[point].branch_count);
  }
  const Branch& planned_branch_of(PointId point) const {
    return *std::ranges::find(branches_of(point), true, &Branch::is_planned);
  }
  bool sends_at(PointId point) const { return branches_of(point)[0].kind == Branch::Kind::send; }
  bool rejects_silence_at(PointId point) const {
    return !sends_at(point) && branches_of(point).back().kind != Branch::Kind::silence;
  }
};

/// Puts the planned points first, and turns those that cannot lead to pass into inconclusive.
TestCase tidied(TestCase test);

struct TestCases {
  Vocabulary vocabulary;
  std::vector<TestCase> cases;
};

}  // namespace sogtest
