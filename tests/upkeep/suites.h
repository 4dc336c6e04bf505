#pragma once

#include <string>

#include "oracle/automata.h"
#include "suite/planning.h"
#include "suite/suite_json.h"
#include "upkeep/check.h"
#include "upkeep/update.h"

// The steps of a suite's life, each through its file as for a user.
namespace sogtest::life {

inline Specification specified(std::shared_ptr<const Model> model,
                               const std::string& bindings = "{}") {
  Specification specification{std::move(model)};
  const Labels& labels = specification.model->labels();
  specification.actions = read_actions(labels);
  const Source source{"b.json", bindings};
  specification.bindings = read_bindings(JsonFile(source).root(), labels, specification.actions);
  return specification;
}

inline Specification tina(const std::string& text, const std::string& bindings = "{}") {
  return specified(oracle::model_of("m.net", text), bindings);
}

/// The initial state is `a`.
inline Specification dot(const std::string& edges, const std::string& bindings = "{}") {
  return specified(oracle::model_of("m.dot", "digraph { __start0 -> a; " + edges + " }"), bindings);
}

inline Suite generated(const Specification& specification, PlanOptions options = {}) {
  Budget budget;
  options.effort = 0;
  return generate_suite(specification, options, budget);
}

inline Suite stored(const Suite& suite) {
  return read_suite({"suite.json", write_suite(suite)});
}

inline Standing checked(const Suite& suite, const Specification& specification) {
  Budget budget;
  return check_suite(stored(suite), specification, budget);
}

inline Update updated(const Suite& suite, const Specification& specification) {
  Budget budget;
  return update_suite(stored(suite), specification, budget);
}

}  // namespace sogtest::life
