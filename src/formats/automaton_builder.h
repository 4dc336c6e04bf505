#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>

#include "formats/read_options.h"
#include "model/automaton.h"

namespace sogtest {

/// Collects an automaton, and makes the checks that every format needs. Throws ModelFault.
class AutomatonBuilder {
 public:
  /// Throws the InputError for a fault in the edge that was added as number `edge`, from 0.
  using FailAtEdge = std::function<void(std::size_t edge, const std::string& cause)>;

  StateId add_state(State state);
  /// An edge with no id gets one from its ends and label, and one with no label takes its id.
  void add_edge(StateId source, std::string_view label, StateId target, std::string id = {},
                OptionalDetails details = {});

  std::optional<StateId> find_state(const std::string& id) const;
  StateId state(const std::string& id) const;
  /// The drawing so far, for its start and its scripts.
  AutomatonDrawing& drawing() { return drawing_; }

  /// Settles the labels' style and the initial state, and merges identical edges.
  AutomatonDrawing finish(const ReadOptions& options, const FailAtEdge& fail_at_edge) &&;

 private:
  void count_names(std::size_t bytes);
  void refuse_odd_label(const FailAtEdge& fail_at_edge) const;
  void settle_labels(LabelStyle style);
  void name_and_merge_edges(const FailAtEdge& fail_at_edge);

  AutomatonDrawing drawing_;
  std::unordered_map<std::string, StateId> states_;
  std::size_t name_bytes_ = 0;
};

}  // namespace sogtest
