#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "model/marking_journal.h"
#include "symbolic/saturation.h"

namespace sogtest {

/// Recovers the firings by which saturation first came to a marking. It needs no search, so it
/// works on any net, but its paths may wind.
///
/// Each call appends the steps to `reversed`, last first, and leaves `marking` where they begin.
class Derivation {
 public:
  Derivation(Buddy& buddy, Saturation& saturation, std::span<const TransitionId> closed_under);

  /// For a marking in the closure of `set`.
  void undo_closure(const Bdd& set, MarkingJournal& marking, Path& reversed);
  /// For a marking in the successor of `set` by `transition`.
  void undo_successor(const Bdd& set, TransitionId transition, MarkingJournal& marking,
                      Path& reversed);

 private:
  using Level = Encoding::Level;

  /// A firing whose effects are being collected on the way down.
  struct Firing {
    std::optional<TransitionId> transition;
    std::vector<Effect> effects;
  };

  void undo(Saturation::Operation operation, Firing firing);
  void record(const Firing& firing);
  bool holds_marking(Level level, Node set) const;

  Buddy* buddy_;
  Saturation* saturation_;
  std::map<std::vector<Effect>, TransitionId> by_effects_;
  std::map<Saturation::Operation, std::vector<Saturation::Contribution>> histories_;
  MarkingJournal* marking_ = nullptr;
  Path* reversed_ = nullptr;
};

}  // namespace sogtest
