#pragma once

#include "mutation/behaviour.h"
#include "mutation/dialogue.h"

namespace sogtest::mutation {

/// Where a system may be in a dialogue. It need run only as far as its next line.
struct Progress {
  StateId state;
  std::uint32_t consumed;  ///< Of the dialogue's inputs.
  /// Whether it has read an input where it had something else to do. That may hide a fault; but no
  /// test can count on it, so a failure that follows is not one that the test may find.
  bool has_raced = false;

  bool is_alongside(const Progress& other) const {
    return state == other.state && consumed == other.consumed;
  }
  auto operator<=>(const Progress&) const = default;
};

/// What all the choices of a system come to at one beat.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a Few allocates nothing.
struct BeatResult {
  Few<Progress> on_path;  ///< In rising order, and no two alongside.
  bool may_fail = false;
  /// Whether it may leave the test's path in a way that is tolerated, or may be.
  bool may_stray = false;
};

BeatResult play_beat(const Variant& system, const Dialogue& dialogue, const Beat& beat,
                     std::span<const Progress> before);

}  // namespace sogtest::mutation
