#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/marking_store.h"
#include "symbolic/diagram.h"
#include "symbolic/saturation.h"

namespace sogtest {

/// Walks backwards through an aggregate, one marking at a time, to find the unobservable steps that
/// led to a marking. Every marking of an aggregate comes from one of its entries, so the walk
/// cannot get stuck; it tries first the markings that are nearest to an entry.
class Backtracker {
 public:
  using IsEntry = std::function<bool(const Marking&)>;

  Backtracker(const Encoding& encoding, std::span<const TransitionId> hidden, Budget& budget);

  /// Appends the steps to `reversed`, last first, and leaves `marking` at an entry.
  /// Throws Paused when the allowance is spent.
  void walk(const Diagram& aggregate, const Distance& to_entry, const IsEntry& is_entry,
            Marking& marking, Path& reversed, Allowance allowance);

 private:
  struct Step {
    TransitionId transition;
    std::vector<Encoding::LevelEffect> effects;
  };

  bool may_have_fired(const Step& step) const;

  Budget* budget_;
  std::vector<Step> steps_;
  MarkingJournal journal_;
  MarkingStore store_;
  Diagram::Trace trace_;
};

}  // namespace sogtest
