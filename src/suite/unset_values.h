#pragma once

#include <set>
#include <string>
#include <vector>

#include "suite/specification.h"

namespace sogtest {

/// The variables that have a value when a test begins.
std::set<std::string> names_set_up(const Bindings& bindings);

/// Which steps use a variable that only an earlier step can give a value, by capturing it or by
/// sending it as a parameter. A test in which none has done so could never pass.
class ValueFlow {
 public:
  /// Both hold positions in `names`.
  struct Role {
    std::set<std::size_t> needs;
    std::set<std::size_t> gives;
  };
  struct UnsetUse {
    std::size_t step;
    std::string name;
  };

  /// The model must outlive this.
  explicit ValueFlow(const Specification& specification);

  /// The variables that some step needs.
  const std::vector<std::string>& names() const { return names_; }
  const Role& role(TransitionId transition) const { return roles_[model_->label(transition)]; }

  /// In the order of the steps.
  std::vector<UnsetUse> unset_uses(const Path& path) const;

 private:
  const Model* model_;
  std::vector<std::string> names_;
  IdVector<LabelId, Role> roles_;
};

}  // namespace sogtest
