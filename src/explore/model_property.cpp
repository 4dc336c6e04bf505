#include <algorithm>

#include <fmt/format.h>

#include "conformance/tracker.h"
#include "explore/property.h"
#include "suite/actions.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

/// To the tracker every event is an output, as none is of the tester's making.
Actions as_events(Actions actions) {
  for (Action& action : actions) {
    if (action.send) action = {.expect = std::move(action.send)};
  }
  return actions;
}

class ModelProperty final : public Property {
 public:
  ModelProperty(std::shared_ptr<const Model> model, const Values& values)
      : values_(&values),
        written_(read_actions(model->labels(), {.style = LabelStyle::io})),
        specification_{std::move(model), as_events(written_)} {
    tracker_.restart({});
  }

  Objection judge_events(const std::vector<Event>& events) override {
    // A run that is judged after each step costs no more than one that is judged at its end.
    if (std::ranges::mismatch(tracked_, events, {}, {}, &Event::name).in1 != tracked_.end()) {
      tracker_.restart({});
      tracked_.clear();
    }
    for (std::size_t i = tracked_.size(); i < events.size(); ++i) {
      const std::string name = values_->string(events[i].name);
      if (!tracker_.received(0, name))
        return fmt::format("event {} is {}, but the model allows {}", i + 1, quote(name),
                           allowed());
      tracked_.push_back(events[i].name);
    }
    return std::nullopt;
  }

  Objection judge_outcome(const GlobalState& state) override {
    if (Objection objection = judge_events(state.events)) return objection;
    for (const TrackedState& tracked : tracker_.states()) {
      if (may_rest_in(tracked)) return std::nullopt;
    }
    return fmt::format("the run ends after {}, but the model must go on; it allows {}",
                       count_of(state.events.size(), "event"), allowed());
  }

 private:
  bool may_rest_in(const TrackedState& state) {
    bool must_move = false;
    for (const TransitionId transition : tracker_.run_in(state).enabled()) {
      const Action& action = written_[specification_.model->label(transition)];
      if (action.quiet) return true;
      must_move = must_move || !action.send;
    }
    return !must_move || state.diverges;
  }

  std::string allowed() {
    const std::set<std::string> names = tracker_.allowed().outputs;
    return names.empty() ? "no more" : fmt::format("only {}", fmt::join(names, " or "));
  }

  const Values* values_;
  Actions written_;
  Specification specification_;
  Wire wire_{specification_};
  Moves moves_{wire_};
  Tracker tracker_{moves_};
  std::vector<ValueId> tracked_;  ///< The events that the tracker has followed.
};

}  // namespace

std::unique_ptr<Property> conformance_to(std::shared_ptr<const Model> model, const Values& values) {
  return std::make_unique<ModelProperty>(std::move(model), values);
}

}  // namespace sogtest::exploration
