#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "symbolic/distance.h"
#include "symbolic/encoding.h"

namespace sogtest {

/// A non-empty set of markings, copied out of BuDDy into plain arrays with one level a place.
/// Each question about a transition looks only at the levels that the transition spans. So that it
/// can, a whole marking is written as its differences from the initial one.
class Diagram {
 public:
  enum class Vertex : std::uint32_t {};
  using Effects = std::span<const Encoding::LevelEffect>;

  /// The encoding and the distance, which is from the initial marking, must outlive this.
  Diagram(Buddy& buddy, const Encoding& encoding, const Bdd& set, const Distance& distance);
  ~Diagram() { buddy_->give_back(claimed_); }
  Diagram(const Diagram&) = delete;
  Diagram& operator=(const Diagram&) = delete;

  bool enables(TransitionId transition);
  /// The marking at the least distance among those that meet the guards, if there is one.
  std::optional<Snapshot> nearest(Effects guards);

  /// Each marking of the set that the effects take to `marking`, as its differences from that.
  /// It looks at the levels that the effects span, and those that have changed since `move_to`.
  std::vector<Snapshot> predecessors(const MarkingJournal& marking, Effects effects) const;
  /// The marking must be in the set.
  void move_to(const MarkingJournal& marking);

 private:
  using Level = Encoding::Level;
  struct Edge {
    Tokens value;
    Vertex target;
  };
  struct Choice {
    double cost;
    const Edge* edge = nullptr;
    Vertex source{};
  };
  /// The levels from `first` up to `end`.
  struct Span {
    Level first;
    Level end;
  };
  struct Backstep;

  std::span<const Edge> edges(Vertex vertex) const;
  std::span<const Edge> edges(Vertex vertex, Tokens min, Tokens max) const;
  void copy_levels(Node root);
  void measure();
  bool can_meet(Level level, Vertex vertex, Effects guards);
  double cost_to_meet(Level level, Vertex vertex, Effects guards);
  Span changed_levels(const MarkingJournal& marking) const;
  void step_back(Backstep& step, Level level, Vertex vertex, Effects effects) const;

  Buddy* buddy_;
  const Encoding* encoding_;
  const Distance* distance_;
  std::size_t claimed_ = 0;
  std::vector<std::uint32_t> first_vertex_;  ///< Of each level.
  std::vector<std::size_t> first_edge_;      ///< Of each vertex.
  std::vector<Edge> edges_;
  IdVector<Vertex, Choice> from_root_;
  IdVector<Vertex, Choice> to_end_;
  IdVector<Vertex, Choice> to_end_guarded_;
  IdVector<Vertex, std::uint32_t> visited_in_;
  std::uint32_t query_ = 0;
  std::vector<Vertex> trace_;  ///< The vertex at each level, for one marking of the set.
  Snapshot traced_;            ///< That marking.
};

}  // namespace sogtest
