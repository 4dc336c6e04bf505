#include "conformance/moves.h"

#include <algorithm>

namespace sogtest {

Moves::Moves(const Specification& specification) : specification_(&specification) {
  for (const TransitionId transition : specification.model->transitions()) {
    const Action& action = specification.action(transition);
    if (action.send) {
      by_input_[*action.send].push_back(transition);
    } else if (action.expect) {
      by_output_[*action.expect].push_back(transition);
      outputs_.push_back(transition);
    } else {
      (action.quiet ? quiet_ : internal_).push_back(transition);
    }
  }
}

/// Walks whichever is shorter: the group, which is sorted, or the enabled transitions.
std::vector<TransitionId> Moves::enabled_in(const Execution& run, const Group& group) {
  std::vector<TransitionId> found;
  if (group.size() <= run.enabled().size()) {
    std::ranges::copy_if(group, std::back_inserter(found),
                         [&](TransitionId t) { return run.is_enabled(t); });
  } else {
    std::ranges::copy_if(run.enabled(), std::back_inserter(found),
                         [&](TransitionId t) { return std::ranges::binary_search(group, t); });
    std::ranges::sort(found);
  }
  return found;
}

std::vector<TransitionId> Moves::accepting(const Execution& run, std::string_view input) const {
  const auto group = by_input_.find(input);
  return group == by_input_.end() ? Group() : enabled_in(run, group->second);
}

std::vector<TransitionId> Moves::emitting(const Execution& run, std::string_view output) const {
  const auto group = by_output_.find(output);
  return group == by_output_.end() ? Group() : enabled_in(run, group->second);
}

std::vector<TransitionId> Moves::outputs(const Execution& run) const {
  return enabled_in(run, outputs_);
}

std::vector<TransitionId> Moves::internal(const Execution& run) const {
  return enabled_in(run, internal_);
}

std::vector<TransitionId> Moves::quiet(const Execution& run) const {
  return enabled_in(run, quiet_);
}

}  // namespace sogtest
