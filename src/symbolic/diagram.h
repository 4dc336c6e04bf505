#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "model/model.h"
#include "symbolic/distance.h"
#include "symbolic/encoding.h"

namespace sogtest {

/// A non-empty set of markings, copied out of BuDDy into plain arrays with one level a place.
/// Each question about a transition looks only at the levels that the transition spans.
class Diagram {
 public:
  enum class Vertex : std::uint32_t {};
  /// The vertex that a marking passes at each level.
  using Trace = std::vector<Vertex>;
  using Effects = std::span<const Encoding::LevelEffect>;

  /// The encoding and the distance must outlive this.
  Diagram(Buddy& buddy, const Encoding& encoding, const Bdd& set, const Distance& distance);
  ~Diagram() { buddy_->give_back(claimed_); }
  Diagram(const Diagram&) = delete;
  Diagram& operator=(const Diagram&) = delete;

  bool enables(TransitionId transition);
  /// The marking at the least distance among those that meet the guards, if there is one.
  std::optional<Marking> nearest(Effects guards);

  /// Follows a marking for as long as the set holds one that starts like it.
  void trace(const Marking& marking, Trace& trace) const;
  /// Calls `visit` with each marking of the set that the effects take to `marking`, written as
  /// its differences from that. `trace` must be the marking's own.
  void predecessors(const Marking& marking, const Trace& trace, Effects effects,
                    const std::function<void(const Snapshot&)>& visit) const;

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
  struct Backstep;

  std::span<const Edge> edges(Vertex vertex) const;
  std::span<const Edge> edges(Vertex vertex, Tokens min, Tokens max) const;
  void copy_levels(Node root);
  void measure();
  bool can_meet(Level level, Vertex vertex, Effects guards);
  double cost_to_meet(Level level, Vertex vertex, Effects guards);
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
};

}  // namespace sogtest
