#include "oracle/automata.h"

#include "oracle/errors.h"
#include "suite/suite.h"

namespace sogtest::oracle {
namespace {

void add_traces(const Model& model, Execution& run, const std::string& trace, std::size_t depth,
                std::set<std::string>& traces) {
  traces.insert(trace);
  if (depth == 0) return;
  const Snapshot here = run.save();
  for (const TransitionId t : model.transitions()) {
    if (!run.is_enabled(t)) continue;
    run.fire(t);
    add_traces(model, run, (trace.empty() ? "" : trace + " ") + model.labels()[model.label(t)],
               depth - 1, traces);
    run.restore(here);
  }
}

}  // namespace

std::shared_ptr<const Model> model_of(const std::string& name, const std::string& text,
                                      const ReadOptions& options) {
  return read_model({name, text}, options);
}

std::string read_error(const std::string& name, const std::string& text,
                       const ReadOptions& options) {
  return input_error_of([&] { model_of(name, text, options); });
}

std::vector<std::string> ids_of(const Model& model) {
  std::vector<std::string> ids;
  for (const TransitionId t : model.transitions()) ids.push_back(model.id(t));
  return ids;
}

std::set<std::string> traces_of(const Model& model, std::size_t depth) {
  std::set<std::string> traces;
  add_traces(model, *model.start(), "", depth, traces);
  return traces;
}

Plan plan_for(const std::shared_ptr<const Model>& model, PlanOptions options, Limits limits) {
  Budget budget(limits);
  options.effort = 1;
  const Actions actions = read_actions(model->labels());
  Plan plan = plan_suite(*model, options, budget, actions);
  make_suite({model, actions}, options, plan);  // Throws if a path does not fire.
  return plan;
}

}  // namespace sogtest::oracle
