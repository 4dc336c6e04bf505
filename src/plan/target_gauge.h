#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "plan/plan.h"

namespace sogtest {

/// Tells where a path meets targets. They are numbered as the planner numbers those of the
/// criterion, wanted or not, and then come the reaches.
class TargetGauge {
 public:
  /// Takes a target, and the number of steps after which it is met.
  using Meet = std::function<void(std::size_t target, std::size_t steps)>;

  virtual ~TargetGauge() = default;

  /// Of the criterion's targets.
  virtual std::size_t count() const = 0;
  /// The path must fire, and hold no avoided transition.
  virtual void follow(const Path& path, const Meet& meet) = 0;

  /// Each `--reach` once, spelt as in its target's name.
  const std::vector<std::string>& reaches() const { return reaches_; }
  std::string name(std::size_t target) const {
    return target < count() ? criterion_name(target) : "reach " + reaches_[target - count()];
  }

 protected:
  virtual std::string criterion_name(std::size_t target) const = 0;

  std::vector<std::string> reaches_;
};

/// Borrows the model and the actions. Not for `complete`. Throws InputError.
std::unique_ptr<TargetGauge> make_gauge(const Model& model, const Actions& actions,
                                        const PlanOptions& options, Budget& budget);

}  // namespace sogtest
