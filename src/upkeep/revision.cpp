#include "upkeep/revision.h"

#include <algorithm>

namespace sogtest {

using Element = Difference::Element;

Revision::Revision(const Specification& before, const Specification& after)
    : before_(&before),
      after_(&after),
      differences_(differences_between(before, after)),
      successors_(before.model->transition_count()),
      fates_(after.model->transition_count(), Fate::added) {
  const auto by_id = transitions_by_id(*after.model);
  for (const TransitionId old : before.model->transitions()) {
    const auto entry = by_id.find(before.model->id(old));
    if (entry == by_id.end()) continue;
    successors_[old] = entry->second;
    fates_[entry->second] = fate_of(old, entry->second);
  }
}

Path Revision::successors(const Path& old) const {
  Path path;
  for (const TransitionId transition : old) {
    const std::optional<TransitionId> next = successor(transition);
    if (!next) break;
    path.push_back(*next);
  }
  return path;
}

bool Revision::changes_every_test() const {
  return std::ranges::any_of(differences_, [&](const Difference& difference) {
    if (difference.element == Element::setting) return difference.name != "combine";
    return difference.element == Element::parameter &&
           before_->bindings.fresh != after_->bindings.fresh;
  });
}

bool Revision::differs(Element element, std::string_view name) const {
  const auto key_of = [](const Difference& difference) {
    return std::pair<Element, std::string_view>(difference.element, difference.name);
  };
  return std::ranges::binary_search(differences_, std::pair(element, name), {}, key_of);
}

Revision::Fate Revision::fate_of(TransitionId old, TransitionId now) const {
  const auto label_of = [](const Specification& side, TransitionId t) -> const std::string& {
    return side.model->labels()[side.model->label(t)];
  };
  const auto is_rebound = [&](const std::optional<std::string>& name) {
    return name && differs(Element::binding, *name);
  };
  const std::string& label = label_of(*after_, now);
  const Action& action = after_->action(now);
  if (label != label_of(*before_, old) || action != before_->action(old) || is_rebound(label) ||
      is_rebound(action.send) || is_rebound(action.expect)) {
    return Fate::reworded;
  }
  return differs(Element::transition, after_->model->id(now)) ? Fate::redefined : Fate::unchanged;
}

const Specification& specification_to_measure(const Suite& suite, const Specification& today) {
  const Criterion criterion = suite.options.criterion;
  const bool keeps_order = (criterion == Criterion::inputs || criterion == Criterion::complete) &&
                           differences_between(suite.specification, today).empty();
  return keeps_order ? suite.specification : today;
}

}  // namespace sogtest
