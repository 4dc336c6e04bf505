#include "report/model_status.h"

namespace sogtest {

const StatusStyle& style_of(Status status) {
  static constexpr std::array<StatusStyle, status_count> styles{{
      {"failing", Tone::bad, "#cf222e", "#ffebe9", "bold"},
      {"unknown", Tone::doubtful, "#9a6700", "#fff8c5", "dotted"},
      {"not proved", Tone::doubtful, "#9a6700", "#fff8c5", "solid"},
      {"dead", Tone::muted, "#818b98", "#eff2f5", "dashed"},
      {"in no test", Tone::plain, "#59636e", "#ffffff", "dotted"},
      {"covered", Tone::good, "#1a7f37", "#dafbe1", "solid"},
  }};
  return styles.at(index_of(status));
}

ModelStatus::ModelStatus(const Suite& suite, const RunResult& run)
    : transitions(suite.specification.model->transition_count(), Status::untested),
      first_tests(transitions.size()) {
  for (std::size_t test = suite.tests.size(); test-- > 0;) {
    for (const TransitionId t : suite.tests[test].path) {
      first_tests[t] = test;
      transitions[t] = run.tests.empty() ? Status::covered : Status::unproved;
    }
  }
  for (const TransitionId t : run.proved) transitions[t] = Status::covered;

  std::unordered_map<std::string_view, Status> targets;
  for (const DeadTarget& dead : suite.coverage.dead) targets[dead.id] = Status::dead;
  for (const std::string& id : suite.coverage.unknown) targets[id] = Status::unknown;
  const Criterion criterion = suite.options.criterion;
  if (criterion == Criterion::transitions || criterion == Criterion::complete) {
    for (const TransitionId t : transitions.ids()) {
      const auto entry = targets.find(suite.specification.model->id(t));
      if (entry != targets.end()) transitions[t] = entry->second;
    }
  }
  if (criterion == Criterion::states) nodes_ = std::move(targets);

  for (const TestResult& test : run.tests) {
    for (const Failure& failure : test.failures) {
      if (failure.transition) transitions[*failure.transition] = Status::failing;
    }
  }
}

std::optional<Status> ModelStatus::of_node(const std::string& id) const {
  const auto entry = nodes_.find(id);
  return entry == nodes_.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace sogtest
