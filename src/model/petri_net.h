#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.h"
#include "model/net.h"

namespace sogtest {

enum class ArcKind : std::uint8_t {
  take,     ///< Needs and removes `weight` tokens.
  give,     ///< Adds `weight` tokens.
  read,     ///< Needs `weight` tokens, and leaves them.
  inhibit,  ///< Needs fewer than `weight` tokens.
  reset,    ///< Empties the place, after taking and before giving.
};

struct Arc {
  ArcKind kind;
  PlaceId place;
  Tokens weight = 1;
  bool operator==(const Arc&) const = default;
};

struct Place {
  std::string id;
  Tokens tokens = 0;
  /// No transition fires if that would leave more tokens than this.
  std::optional<Tokens> capacity;
  bool operator==(const Place&) const = default;
};

struct Transition {
  std::string id;
  std::string label;
  std::vector<Arc> arcs;
  bool operator==(const Transition&) const = default;
};

/// A place/transition net as its author drew it.
struct NetDrawing {
  PerPlace<Place> places;
  PerTransition<Transition> transitions;
  /// Groups of places that the file says form one sequential process: a hint for variable orders.
  std::vector<std::vector<PlaceId>> units;
};

class PetriNet final : public Model {
 public:
  explicit PetriNet(NetDrawing drawing);

  const NetDrawing& drawing() const { return drawing_; }
  const Net& net() const { return net_; }
  const std::string& id(PlaceId place) const { return drawing_.places[place].id; }

  std::size_t transition_count() const override { return drawing_.transitions.size(); }
  const std::string& id(TransitionId t) const override { return drawing_.transitions[t].id; }
  LabelId label(TransitionId t) const override { return label_of_[t]; }
  const Labels& labels() const override { return labels_; }
  std::unique_ptr<Execution> start() const override;

 private:
  NetDrawing drawing_;
  Net net_;
  Labels labels_;
  PerTransition<LabelId> label_of_;
};

}  // namespace sogtest
