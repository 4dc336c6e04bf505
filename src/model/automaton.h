#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/model.h"
#include "model/script.h"

namespace sogtest {

/// Where a run is before its start edge, and the source of an edge that has none.
constexpr StateId outside{UINT32_MAX};

/// What a state or an edge may carry beyond a plain automaton's.
struct Details {
  std::string part;  ///< The sub-model that holds it, and owns the variables of its scripts.
  /// Of a state. An edge that has no name is labelled with its id, so one that is really named so
  /// has it here.
  std::string name;
  std::string shared;  ///< A run may jump, at no cost, between states that share this name.
  Script guard;        ///< Of an edge.
  Script action;       ///< Runs when the edge is taken, or the state entered.
  std::vector<std::string> requirements;
};

/// Few models have details, so a large plain one pays only a pointer for them.
class OptionalDetails {
 public:
  OptionalDetails() = default;
  explicit OptionalDetails(Details details);
  explicit operator bool() const { return details_ != nullptr; }
  const Details& operator*() const;
  const Details* operator->() const { return &**this; }

 private:
  std::shared_ptr<const Details> details_;
};

struct State {
  std::string id;
  bool is_final = false;
  OptionalDetails details;
};

struct Edge {
  StateId source;
  LabelId label;
  StateId target;
  std::string id;
  OptionalDetails details;
};

/// An automaton as its author drew it.
struct AutomatonDrawing {
  PerState<State> states;
  PerTransition<Edge> edges;
  Labels labels;
  StateId initial{};
  /// If set, every run begins with this edge, and `initial` is `outside`.
  std::optional<TransitionId> start_edge;
  std::vector<std::string> variables;
  /// Actions that run before anything else.
  std::vector<Details> setup;
};

/// The id of an edge that has none of its own.
std::string edge_id(std::string_view source, std::string_view label, std::string_view target);

/// A labelled transition system, Mealy machine or finite automaton, perhaps with variables.
class Automaton final : public Model {
 public:
  explicit Automaton(AutomatonDrawing drawing);

  const AutomatonDrawing& drawing() const { return drawing_; }
  const Edge& edge(TransitionId t) const { return drawing_.edges[t]; }
  const State& state(StateId state) const { return drawing_.states[state]; }

  bool has_scripts() const { return has_scripts_; }
  bool has_requirements() const;
  /// Whether states and edges say it all: no script, shared state or start edge.
  bool is_plain() const { return is_plain_; }
  /// Indexed like the drawing's variables.
  const Values& initial_values() const { return initial_values_; }

  /// The first of the states that a run can jump between.
  StateId hub(StateId state) const { return state == outside ? outside : hubs_[state]; }
  /// The edges that a run in the state can take if their guards hold, in rising order.
  std::span<const TransitionId> leaving(StateId state) const;
  /// Runs the scripts of one step from the state. Returns false if the step is not possible.
  bool run_scripts(StateId from, TransitionId transition, Values& values) const;

  std::size_t transition_count() const override { return drawing_.edges.size(); }
  const std::string& id(TransitionId t) const override { return edge(t).id; }
  LabelId label(TransitionId t) const override { return edge(t).label; }
  const Labels& labels() const override { return drawing_.labels; }
  std::unique_ptr<Execution> start() const override;

 private:
  AutomatonDrawing drawing_;
  PerState<StateId> hubs_;
  IdLists<StateId, TransitionId> leaving_;
  Values initial_values_;
  bool has_scripts_ = false;
  bool is_plain_ = true;
};

}  // namespace sogtest
