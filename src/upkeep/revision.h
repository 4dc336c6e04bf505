#pragma once

#include <optional>
#include <vector>

#include "suite/suite.h"
#include "upkeep/differences.h"

namespace sogtest {

/// An edit of a specification, and what it does to each transition. Both sides are borrowed.
class Revision {
 public:
  Revision(const Specification& before, const Specification& after);

  const Specification& before() const { return *before_; }
  const Specification& after() const { return *after_; }
  const std::vector<Difference>& differences() const { return differences_; }

  /// The transition with the same id after the edit.
  std::optional<TransitionId> successor(TransitionId old) const { return successors_[old]; }
  /// The successors of a path's transitions, up to the first that has none.
  Path successors(const Path& old) const;

  // These take transitions as they are after the edit.
  bool is_new(TransitionId t) const { return fates_[t] == Fate::added; }
  /// Whether it is old, and puts something else on the wire.
  bool is_reworded(TransitionId t) const { return fates_[t] == Fate::reworded; }
  bool is_unchanged(TransitionId t) const { return fates_[t] == Fate::unchanged; }

  /// Whether the bindings changed in what surrounds every test, such as the set-up.
  bool changes_every_test() const;

 private:
  enum class Fate : std::uint8_t { unchanged, redefined, reworded, added };

  bool differs(Difference::Element element, std::string_view name) const;
  Fate fate_of(TransitionId old, TransitionId now) const;

  const Specification* before_;
  const Specification* after_;
  std::vector<Difference> differences_;
  PerTransition<std::optional<TransitionId>> successors_;
  PerTransition<Fate> fates_;
};

/// The specification to measure a suite against. That is today's, unless it is only a reordering,
/// and the order decides the names of the targets or the argument of a `complete` suite.
const Specification& specification_to_measure(const Suite& suite, const Specification& today);

}  // namespace sogtest
