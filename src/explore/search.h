#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "explore/explore.h"
#include "explore/judge.h"
#include "explore/symmetry.h"

namespace sogtest::exploration {

/// What the strategies share: the limits, the path that they are on, and what they have found.
class Search {
 public:
  /// Thrown by `reach_quiet` and `cut_short` at a violation, unless the search is to keep going.
  struct Stop {};

  /// The arguments must outlive this.
  Search(Driver& nodes, Judge& judge, Budget& budget, const ExploreOptions& chosen);

  Driver& driver;
  const Cluster& cluster;
  const ExploreOptions& options;
  Symmetry symmetry;
  /// A step is here before it is taken, and stays if it throws.
  Schedule path;
  std::optional<SemanticCounts> semantic;

  /// Counts a run. Throws LimitReached if none is left.
  void begin_run();
  /// Counts memory that a strategy takes or gives back. Throws LimitReached.
  void hold(std::size_t bytes);
  void release(std::size_t bytes) { held_ -= bytes; }

  /// Records and judges an outcome.
  void reach_quiet(const GlobalState& state);
  /// Judges the events of a run that is not followed to its end.
  void cut_short(const GlobalState& state);
  /// Whether the path may grow no longer, in which case it is cut short.
  bool cuts_at_depth(const GlobalState& state);

  /// The path to the first violation, as it was found.
  const std::optional<Schedule>& violation() const { return violation_; }
  /// All but the finding.
  Exploration summary() const;

 private:
  void note_violation(std::string key);

  Judge* judge_;
  Budget* budget_;
  std::size_t runs_ = 0;
  std::size_t held_ = 0;
  bool is_cut_ = false;
  std::unordered_map<std::string, std::string> digests_;  ///< By canonical key.
  std::unordered_set<std::string> violating_;
  std::optional<Schedule> violation_;
};

/// `dfs` and `dpor`.
void search_tree(Search& search);
void search_at_random(Search& search);
void search_semantically(Search& search);

}  // namespace sogtest::exploration
