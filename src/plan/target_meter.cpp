#include "plan/target_meter.h"

#include <algorithm>

#include "plan/selection.h"
#include "plan/target_gauge.h"

namespace sogtest {

TargetMeter::TargetMeter(const Model& model, const Actions& actions, PlanOptions options,
                         Budget& budget)
    : options_(std::move(options)) {
  check_options(model, actions, options_);
  if (options_.criterion == Criterion::complete) options_.criterion = Criterion::transitions;
  gauge_ = make_gauge(model, actions, options_, budget);
  const auto name = [&](std::size_t target) { return gauge_->name(target); };
  is_unmet_ = options_.criterion == Criterion::transitions
                  ? wanted_transitions(model, options_)
                  : wanted_targets(gauge_->count(), name, options_);
  is_unmet_.resize(gauge_->count() + gauge_->reaches().size(), true);
}

TargetMeter::~TargetMeter() = default;

std::optional<std::size_t> TargetMeter::add(const Path& path) {
  std::optional<std::size_t> needed;
  gauge_->follow(path, [&](std::size_t target, std::size_t steps) {
    if (!is_unmet_[target]) return;
    is_unmet_[target] = false;
    ++covered_;
    needed = std::max(needed.value_or(0), steps);
  });
  return needed;
}

std::vector<std::string> TargetMeter::unmet() const {
  std::vector<std::string> names;
  for (std::size_t target = 0; target < is_unmet_.size(); ++target) {
    if (is_unmet_[target]) names.push_back(gauge_->name(target));
  }
  return names;
}

std::optional<PlanOptions> TargetMeter::options_for_unmet(const NameFilter& filter) const {
  PlanOptions options = options_;
  options.reach.clear();
  std::vector<bool>& wanted = options.wanted.emplace(gauge_->count());
  bool wants_any = false;
  for (std::size_t target = 0; target < is_unmet_.size(); ++target) {
    if (!is_unmet_[target] || !filter(gauge_->name(target))) continue;
    wants_any = true;
    if (target < wanted.size()) {
      wanted[target] = true;
    } else {
      options.reach.push_back(gauge_->reaches()[target - wanted.size()]);
    }
  }
  return wants_any ? std::optional(std::move(options)) : std::nullopt;
}

}  // namespace sogtest
