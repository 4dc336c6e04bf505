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
  using Level = Encoding::Level;

  struct Operation {
    Node set;
    Level level;
    Relation::Id relation;
    auto operator<=>(const Operation&) const = default;
  };

  /// Markings that an operation added to one branch of its result, and where it had them from.
  struct Contribution {
    Tokens value;
    Node rest;
    Tokens from_value;
    Bdd from_rest;
    Relation::Edge edge;
    bool is_local;  ///< From the result itself, by a transition of this level; else from the
                    ///< argument.
  };

  Saturation(Buddy& buddy, Encoding encoding, std::span<const TransitionId> closed_under);

  const Encoding& encoding() const { return encoding_; }
  const PlaceSet& overflowed() const { return overflowed_; }

  /// After a pause: the binary logarithm of the most markings that any unfinished node holds.
  double log_markings_found() const;

  Bdd closure(const Bdd& set, Allowance allowance);
  /// The closure of what `transition` leads to from a closed set.
  Bdd successor(const Bdd& closed, TransitionId transition, Allowance allowance);

  Relation::Id relation_of(TransitionId transition) { return relation_.add(transition); }
  /// Whether the operation's result holds its argument as it is, with no effect left to apply.
  bool includes_identity(Operation operation) const;
  /// Does a cached operation again, to list its contributions in order.
  std::vector<Contribution> history_of(Operation operation);

 private:
  /// A level is at work at most once at a time, so it can keep its buffers.
  struct Scratch {
    std::vector<Branch> branches;
    OpenNode result;
    std::vector<Contribution>* history = nullptr;
  };

  Node apply(Operation operation);
  Bdd compute(Operation operation);
  void follow(std::span<const Relation::Edge> edges, Level level, Branch from, bool is_local);

  Buddy* buddy_;
  Encoding encoding_;
  Relation relation_;
  ResultCache cache_;
  std::vector<Scratch> scratch_;
  PlaceSet overflowed_;
  Allowance allowance_;
};

}  // namespace sogtest
