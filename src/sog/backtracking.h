#pragma once

#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "model/search_tree.h"
#include "symbolic/diagram.h"

namespace sogtest {

/// Walks backwards through an aggregate, one marking at a time, to find the unobservable steps that
/// led to a marking. Every marking of an aggregate comes from one of its entries, so the walk has
/// no dead ends. It tries first the markings that are nearest to an entry, which keeps paths short.
/// A step that gets nearer costs time in the places that differ, not in the size of the net.
class Backtracker {
 public:
  using IsEntry = std::function<bool()>;

  /// It moves `marking`, which is anchored at the initial one and must outlive this.
  Backtracker(const Encoding& encoding, std::span<const TransitionId> hidden,
              MarkingJournal& marking, Budget& budget);

  /// Returns false, changing nothing, if it stops getting nearer. Otherwise it appends the steps to
  /// `reversed`, last first, and leaves the marking at an entry.
  bool walk(Diagram& aggregate, const Distance& to_entry, const IsEntry& is_entry, Path& reversed);

 private:
  /// A step to undo, or with none, all the steps that lead no nearer.
  struct Candidate {
    double distance;  ///< After it.
    StateId from;
    std::optional<TransitionId> step;

    bool operator<(const Candidate& other) const {
      return std::tie(other.distance, from, step) < std::tie(distance, other.from, other.step);
    }
  };

  std::optional<double> gain_of_undoing(TransitionId step) const;
  void offer_nearer_steps(StateId state, double distance);
  void offer_other_steps(StateId state, double distance);
  std::vector<StateId> undo(const Candidate& candidate, Diagram& aggregate, SearchTree& tree);

  const Net* net_;
  Budget* budget_;
  PerTransition<std::optional<std::vector<Encoding::LevelEffect>>> steps_;
  MarkingJournal* marking_;
  const Distance* to_entry_ = nullptr;
  TransitionSet nearby_;
  std::priority_queue<Candidate> open_;
};

}  // namespace sogtest
