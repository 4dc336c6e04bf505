#include "mutation/alphabet.h"

#include "suite/actions.h"

namespace sogtest::mutation {

Alphabet::Alphabet(Labels labels, const Actions& actions) : labels_(std::move(labels)) {
  for (const Action& action : actions) add(action);
}

void Alphabet::add(const Action& action) {
  meanings_.add({action.send ? message(*action.send) : nothing,
                 action.expect ? message(*action.expect) : nothing, action.quiet});
}

LabelId Alphabet::label(const std::string& name) {
  const LabelId label = labels_.intern(name);
  if (index_of(label) == meanings_.size()) {
    Labels alone;
    const LabelId only = alone.intern(name);
    add(read_actions(alone, {.style = labels_.style})[only]);
  }
  return label;
}

}  // namespace sogtest::mutation
