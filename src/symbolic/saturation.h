#pragma once

#include <span>
#include <vector>

#include "symbolic/open_node.h"
#include "symbolic/relation.h"
#include "symbolic/result_cache.h"

namespace sogtest {

/// Thrown when an allowance is spent. The work done stays cached, so a new call goes on from there.
struct Paused {};

/// Closes sets of markings under some transitions by saturation (Ciardo, Lüttgen and Siminiceanu,
/// TACAS 2001): a node is built only once it is closed under every transition that lies wholly at
/// or below its level, so most intermediate sets of a breadth-first search never exist.
///
/// A successor that does not fit the encoding is left out, and its place is noted.
class Saturation {
 public:
  Saturation(Buddy& buddy, Encoding encoding, std::span<const TransitionId> closed_under);

  const Encoding& encoding() const { return encoding_; }
  const PlaceSet& overflowed() const { return overflowed_; }

  Bdd closure(const Bdd& set, Allowance allowance);
  /// The closure of what `transition` leads to from a closed set.
  Bdd successor(const Bdd& closed, TransitionId transition, Allowance allowance);

 private:
  using Level = Encoding::Level;

  /// A level is at work at most once at a time, so it can keep its buffers.
  struct Scratch {
    std::vector<Branch> branches;
    OpenNode result;
  };

  Node saturate(Level level, Node set);
  Node fire(Relation::Id relation, Level level, Node set);
  void fire_edges(std::span<const Relation::Edge> edges, Level level, Branch from);
  Scratch& open(Level level, Node set);
  Bdd close(Level level);

  Buddy* buddy_;
  Encoding encoding_;
  Relation relation_;
  ResultCache cache_;
  std::vector<Scratch> scratch_;
  PlaceSet overflowed_;
  Allowance allowance_;
};

}  // namespace sogtest
