#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plan/plan.h"

namespace sogtest {

class TargetGauge;

/// Measures which targets given tests meet, by the planner's definitions and names but with no
/// search. Under `complete` it measures only that each transition fires.
class TargetMeter {
 public:
  using NameFilter = std::function<bool(const std::string&)>;

  /// Borrows the model and the actions. Throws InputError if the options do not fit the model.
  TargetMeter(const Model& model, const Actions& actions, PlanOptions options, Budget& budget);
  ~TargetMeter();

  /// Counts a test, which must fire. If it is the first to meet some targets, returns how many
  /// steps it takes for that.
  std::optional<std::size_t> add(const Path& path);

  std::size_t covered() const { return covered_; }
  /// The names of the targets that no test has met.
  std::vector<std::string> unmet() const;
  /// Options under which the planner aims only at those unmet targets that the filter accepts;
  /// nothing if there are none.
  std::optional<PlanOptions> options_for_unmet(const NameFilter& filter) const;

 private:
  PlanOptions options_;
  std::unique_ptr<TargetGauge> gauge_;
  std::vector<bool> is_unmet_;  ///< Numbered as by the gauge.
  std::size_t covered_ = 0;
};

}  // namespace sogtest
