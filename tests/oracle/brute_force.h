#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/petri_net.h"

namespace sogtest::oracle {

// Answers by exhaustive search, straight from a net's arcs. Nothing here uses the product's firing
// rule or engines.

using Counts = std::vector<Tokens>;

Counts initial_counts(const NetDrawing& net);
/// The marking after the transition, if it can fire.
std::optional<Counts> fired(const NetDrawing& net, const Counts& before, TransitionId transition);
/// The markings along a path, the initial one first, if all of it fires.
std::optional<std::vector<Counts>> markings_along(const NetDrawing& net, const Path& path);

struct StateSpace {
  std::vector<Counts> markings;  ///< In breadth-first order.
  std::vector<std::size_t> depth;
  std::vector<std::vector<std::pair<TransitionId, std::size_t>>> edges;
  std::set<TransitionId> fireable;
  bool is_whole = true;  ///< False if the search stopped at its limit.
};

StateSpace explore(const NetDrawing& net, std::size_t max_states,
                   const std::set<TransitionId>& avoided = {});

/// The least cost of a suite that fires all the targets, of which there may be a dozen or so.
std::int64_t optimal_cost(const StateSpace& space, const std::set<TransitionId>& targets,
                          std::int64_t reset_cost);

}  // namespace sogtest::oracle
