#pragma once

#include <memory>
#include <set>
#include <string>

#include "formats/read_model.h"
#include "plan/plan.h"

namespace sogtest::oracle {

/// The model in a file of this name and text.
std::shared_ptr<const Model> model_of(const std::string& name, const std::string& text,
                                      const ReadOptions& options = {});
/// The message of the InputError that reading it throws, or "no error".
std::string read_error(const std::string& name, const std::string& text,
                       const ReadOptions& options = {});

/// The transitions' ids, in order.
std::vector<std::string> ids_of(const Model& model);
/// Every sequence of up to `depth` labels that the model can show, joined by blanks.
std::set<std::string> traces_of(const Model& model, std::size_t depth);

/// Plans with a small effort, and throws unless every test fires.
Plan plan_for(const std::shared_ptr<const Model>& model, PlanOptions options, Limits limits = {});

}  // namespace sogtest::oracle
