#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "symbolic/encoding.h"

namespace sogtest {

/// Transitions as a decision diagram of their effects, level by level. Transitions that start
/// alike are applied together, and those that end alike share cached results.
class Relation {
 public:
  using Level = Encoding::Level;
  enum class Id : std::uint32_t {
    identity,
    nothing,
    saturate,  ///< Not a relation: it names the closure itself among cached operations.
  };

  struct Edge {
    Effect effect;
    Id next;
  };

  /// Leaves the levels above `level` alone, and applies one of its edges there.
  struct Vertex {
    Level level = 0;
    bool includes_identity = false;
    std::vector<Edge> edges;
  };

  Relation(const Encoding& encoding, std::span<const TransitionId> transitions);

  const Vertex& operator[](Id id) const { return vertices_[id]; }
  /// The transitions whose first effect is at this level.
  std::span<const Edge> starting_at(Level level) const { return starting_at_[level]; }
  /// Adds a transition that is fired on request, and is not listed by `starting_at`.
  Id add(TransitionId transition);

 private:
  using Chain = std::vector<Encoding::LevelEffect>;

  std::vector<Edge> edges_of(std::span<const Chain> chains, std::size_t depth);
  Id vertex_of(std::span<const Chain> chains, std::size_t depth);

  const Encoding* encoding_;
  IdVector<Id, Vertex> vertices_;
  std::map<std::vector<Tokens>, Id> known_;
  std::vector<std::vector<Edge>> starting_at_;
};

}  // namespace sogtest
