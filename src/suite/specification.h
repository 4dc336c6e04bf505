#pragma once

#include <memory>

#include "suite/bindings.h"
#include "suite/reading.h"

namespace sogtest {

/// A model, with what its labels mean on the wire: the oracle of every test.
struct Specification {
  std::shared_ptr<const Model> model;
  Actions actions;
  Bindings bindings;
  Reading reading;

  const Action& action(TransitionId transition) const { return actions[model->label(transition)]; }
};

/// Each label's exchange: its action, as far as the bindings do not say otherwise.
class Wire {
 public:
  /// With `keeps_marks`, an unbound input goes out as `?a` and an output comes in as `!x`.
  /// The specification must outlive this.
  explicit Wire(const Specification& specification, bool keeps_marks = false);

  const Specification& specification() const { return *specification_; }
  const Model& model() const { return *specification_->model; }
  const Bindings& bindings() const { return specification_->bindings; }
  const Exchange& operator[](LabelId label) const { return exchanges_[label]; }
  const Exchange& operator[](TransitionId transition) const {
    return exchanges_[model().label(transition)];
  }

 private:
  const Specification* specification_;
  IdVector<LabelId, Exchange> exchanges_;
};

}  // namespace sogtest
