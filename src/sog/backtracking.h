#pragma once

#include <functional>
#include <queue>
#include <span>
#include <vector>

#include "model/search_tree.h"
#include "symbolic/diagram.h"

namespace sogtest {

/// Walks backwards through an aggregate, one marking at a time, to find the unobservable steps that
/// led to a marking. Every marking of an aggregate comes from one of its entries, so the walk has
/// no dead ends. It tries first the markings that are nearest to an entry, which keeps paths short.
class Backtracker {
 public:
  using IsEntry = std::function<bool(const Marking&)>;

  Backtracker(const Encoding& encoding, std::span<const TransitionId> hidden, Budget& budget);

  /// Returns false, changing nothing, if it stops getting nearer. Otherwise it appends the steps to
  /// `reversed`, last first, and leaves `marking` at an entry.
  bool walk(const Diagram& aggregate, const Distance& to_entry, const IsEntry& is_entry,
            Marking& marking, Path& reversed);

 private:
  struct Step {
    TransitionId transition;
    std::vector<Encoding::LevelEffect> effects;
  };

  struct Candidate {
    double nearness;  ///< How much nearer to an entry than where the walk began.
    StateId state;
    bool operator<(const Candidate& other) const {
      return std::tie(nearness, state) < std::tie(other.nearness, other.state);
    }
  };

  void expand(const Diagram& aggregate, const Distance& to_entry, Candidate from, SearchTree& tree,
              std::priority_queue<Candidate>& open);
  bool may_have_fired(const Step& step) const;

  Budget* budget_;
  std::vector<Step> steps_;
  MarkingJournal journal_;

  Diagram::Trace trace_;
};

}  // namespace sogtest
