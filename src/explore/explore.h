#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "explore/driver.h"
#include "explore/property.h"

namespace sogtest::exploration {

enum class Strategy : std::uint8_t { dpor, semantic, dfs, random };

/// Indexed by Strategy.
constexpr std::array<const char*, 4> strategy_names{"dpor", "semantic", "dfs", "random"};

struct ExploreOptions {
  Strategy strategy = Strategy::dpor;
  std::uint64_t seed = 1;
  /// Unset, it is 1,000 for `random` and unlimited otherwise.
  std::optional<std::size_t> max_runs;
  std::size_t max_depth = 1000;
  /// The most runs that `semantic` spends on checking the nodes' claims.
  std::size_t check_runs = 100;
  bool keeps_going = false;
  /// Which part of the search this is, from 0, and of how many.
  std::size_t shard = 0;
  std::size_t shards = 1;
};

struct Finding {
  Problem problem;
  std::string reason;
  /// The run that shows it, from the starts; empty if no single run does. If a node died or hung,
  /// the last turn has no reaction.
  std::vector<Turn> turns;
  /// How long the schedule was before it was shrunk.
  std::size_t steps_when_found = 0;

  bool is_failure() const { return exploration::is_failure(problem); }
};

/// What only `semantic` counts.
struct SemanticCounts {
  std::size_t states = 0;
  std::size_t claims = 0;  ///< Reactions that were taken on a node's word.
  std::size_t checked_claims = 0;
};

struct Exploration {
  /// How often nodes were started afresh, shrinking aside.
  std::size_t runs = 0;
  /// A digest of each distinct final state, up to symmetry, in rising order.
  std::vector<std::string> outcomes;
  /// The outcomes and event sequences that the property rejects, and a node that died or hung.
  std::size_t violations = 0;
  /// The first violation, or else what stopped the search.
  std::optional<Finding> finding;
  /// Why some orders may have been missed; empty if none was.
  std::string incomplete;
  std::optional<SemanticCounts> semantic;
};

/// Searches the orders of deliveries and faults, and shrinks the first violation.
Exploration explore(Driver& driver, Property& property, Budget& budget,
                    const ExploreOptions& options);

/// Runs one schedule, and then delivers what is left, oldest first. If a step cannot be taken, the
/// run goes on without it, and is incomplete.
Exploration replay_schedule(Driver& driver, Property& property, const Schedule& schedule,
                            std::size_t max_depth);

}  // namespace sogtest::exploration
