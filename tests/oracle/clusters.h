#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "explore/explore.h"

namespace sogtest::exploration::oracle {

/// One step of a node in memory, whose states and messages are plain strings.
struct Moment {
  Step::Kind kind;
  std::string node;
  std::string from;
  std::string message;  ///< Empty for a notice, and for a boot.
  std::string state;
  std::string disk;
  std::vector<std::pair<std::string, std::string>> sends;
  std::vector<std::string> events;

  bool is_boot() const { return kind != Step::Kind::deliver; }
  void send(const std::string& to, const std::string& text) { sends.emplace_back(to, text); }
};

struct Protocol {
  Cluster cluster;
  std::function<void(Moment&)> react;
  /// With the constant, if that is the kind.
  std::function<std::pair<Claim::Kind, std::string>(const Moment&)> classify;
  /// Gets the outcome as a checker would.
  std::function<bool(const std::string& outcome)> rejects;
  /// In place of `rejects`.
  std::shared_ptr<const Model> model;
};

/// Nodes n1, n2 and so on.
Cluster cluster_of(std::size_t nodes, Delivery delivery = Delivery::any);

/// An exploration, with its finding's schedule in words.
struct Explored : Exploration {
  std::vector<std::string> steps;
  std::string schedule_file;
};
Explored explore(const Protocol& protocol, const ExploreOptions& options, Limits limits = {});
Exploration replay(const Protocol& protocol, const std::string& schedule_file);

/// Each outcome as a checker gets it, by a search with a network of its own and no reduction.
/// Nothing if there are more states than that.
std::optional<std::set<std::string>> all_outcomes(const Protocol& protocol,
                                                  std::size_t most_states);

struct ProtocolFeatures {
  Delivery delivery = Delivery::any;
  std::uint32_t crashes = 0;
  std::uint32_t reboots = 0;
  bool has_events = false;
  bool is_symmetric = false;
  bool may_loop = false;  ///< With finitely many states, if it has no events.
};

/// A protocol with arbitrary reactions, true claims of every kind, and a property that
/// rejects some arbitrary outcomes.
Protocol random_protocol(std::uint64_t seed, ProtocolFeatures features);

/// A protocol whose nodes remember all that they got, so that no two classes of runs end alike, and
/// whose messages and events hang on all of it.
Protocol remembering_protocol(std::uint64_t seed, ProtocolFeatures features);

}  // namespace sogtest::exploration::oracle
