#pragma once

#include <memory>
#include <optional>
#include <string>

#include "explore/global_state.h"
#include "model/model.h"

namespace sogtest::exploration {

/// Why a property does not hold; nothing if it does.
using Objection = std::optional<std::string>;

/// What must be true of every run. The same question must always get the same answer.
class Property {
 public:
  virtual ~Property() = default;

  /// Objects if no run may begin with these events.
  virtual Objection judge_events(const std::vector<Event>& /*events*/) { return std::nullopt; }
  /// Objects if no run may end in this quiet state, whose events have passed.
  virtual Objection judge_outcome(const GlobalState& state) = 0;
};

/// The events must be a trace of the model's labels, without their marks, and a run must not end
/// while the model is bound to give an output. The values must outlive the result.
std::unique_ptr<Property> conformance_to(std::shared_ptr<const Model> model, const Values& values);

}  // namespace sogtest::exploration
