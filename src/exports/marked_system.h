#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "suite/specification.h"

namespace sogtest {

/// A model as JTorX wants it, built as it is walked: labels are `?input`, `!output`, `delta` or
/// `tau`, and a step with both an input and an output goes through a state of its own.
class MarkedSystem {
 public:
  struct Move {
    std::string label;
    std::size_t target;
    auto operator<=>(const Move&) const = default;
  };

  /// The specification must outlive this.
  explicit MarkedSystem(const Specification& specification);

  /// The states met so far, numbered from the initial one, 0.
  std::size_t size() const { return states_.size(); }
  std::vector<Move> moves_from(std::size_t state);
  /// The name of the automaton's state, or the number of a net's; empty in the middle of a step.
  std::string name_of(std::size_t state) const;

 private:
  /// A state of the model, and the output that is due before it is reached.
  using Key = std::pair<Snapshot, std::optional<std::string>>;
  struct Entry {
    const Key* key;
    std::optional<TransitionId> arrival;
  };

  std::size_t number_of(Key key, std::optional<TransitionId> arrival);

  const Specification* specification_;
  std::unique_ptr<Execution> run_;
  std::map<Key, std::size_t> numbers_;
  std::vector<Entry> states_;
};

/// The moves of each state; nothing if that would take more than `max_moves`.
std::optional<std::vector<std::vector<MarkedSystem::Move>>> list_moves(MarkedSystem& system,
                                                                       std::size_t max_moves);

}  // namespace sogtest
