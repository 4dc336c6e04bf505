#include "exports/altwalker.h"

#include <algorithm>

#include <fmt/core.h>

#include "exports/graph_export.h"
#include "exports/name_pool.h"
#include "formats/json_writer.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// The class of a model that did not come from GraphWalker.
constexpr const char* default_model_name = "Model";

struct WalkStep {
  std::string id;
  std::string name;  ///< AltWalker passes over a step that has none.
  std::string part;
  std::string label;
};

std::string as_json(const WalkStep& step) {
  // An id that several GraphWalker models share has had its model's name put in front.
  const bool is_qualified = !step.part.empty() && step.id.starts_with(step.part + "/");
  JsonWriter json;
  json.open_object(JsonWriter::Layout::one_line);
  json.key("id").string(step.id.substr(is_qualified ? step.part.size() + 1 : 0));
  json.key("name").string(step.name);
  json.key("modelName").string(step.part.empty() ? default_model_name : step.part);
  if (!step.label.empty()) json.key("label").string(step.label);
  return std::string(trimmed(std::move(json.close()).finish()));
}

void check_straight(const TestCase& test, const Vocabulary& vocabulary) {
  for (const PointId point : test.points.ids()) {
    const std::span<const Branch> branches = test.branches_of(point);
    if (branches.size() == 1 || test.points[point].is_closing) continue;
    throw InputError(fmt::format(
        "test {} cannot be exported: the model lets the system choose between {} and {}, and an "
        "AltWalker path cannot branch; the formats aut, dot and ttcn3 can",
        test.id, quote(model_label(branches[0], vocabulary)),
        quote(model_label(branches[1], vocabulary))));
  }
}

}  // namespace

AltWalkerPaths::AltWalkerPaths(const Specification& specification)
    : specification_(&specification),
      automaton_(dynamic_cast<const Automaton*>(specification.model.get())) {
  NamePool names;
  const Labels& labels = specification.model->labels();
  for (const LabelId label : labels.ids()) label_methods_.add(names.make("e_", labels[label]));
  if (automaton_ == nullptr) return;
  for (const State& state : automaton_->drawing().states)
    state_methods_.add(names.make("v_", state.id));
}

/// GraphWalker's elements keep their names, which the user's test code already has.
std::string AltWalkerPaths::edge_step(TransitionId transition) const {
  const Model& model = *specification_->model;
  const std::string& id = model.id(transition);
  const std::string& label = model.labels()[model.label(transition)];
  if (automaton_ == nullptr || automaton_->edge(transition).details->part.empty())
    return as_json({id, label_methods_[model.label(transition)], "", label});
  const Details& details = *automaton_->edge(transition).details;
  const bool is_unnamed = label == id && details.name.empty();
  return as_json({id, is_unnamed ? "" : label, details.part});
}

std::string AltWalkerPaths::vertex_step(StateId state) const {
  const State& vertex = automaton_->state(state);
  if (vertex.details->part.empty()) return as_json({vertex.id, state_methods_[state]});
  return as_json({vertex.id, vertex.details->name, vertex.details->part});
}

void AltWalkerPaths::write(const Test& test, const TestCase& test_case,
                           const Vocabulary& vocabulary, std::ostream& out) const {
  if (test.question) {
    throw InputError(fmt::format(
        "test {} cannot be exported: it asks about a word, and an AltWalker path follows edges",
        test.id));
  }
  check_straight(test_case, vocabulary);
  const char* separator = "\n  ";
  const auto add = [&](const std::string& step) {
    out << std::exchange(separator, ",\n  ") << step;
  };
  out << '[';
  StateId at = automaton_ != nullptr ? automaton_->drawing().initial : outside;
  if (at != outside) add(vertex_step(at));
  for (std::size_t position = 0; position < test.path.size(); ++position) {
    const TransitionId transition = test.path[position];
    if (specification_->action(transition).is_internal()) continue;
    if (automaton_ == nullptr) {  // A marking has no name to call.
      add(edge_step(transition));
      add(as_json({fmt::format("marking {}", position + 1)}));
      continue;
    }
    const Edge& edge = automaton_->edge(transition);
    const bool jumps = edge.source != at && automaton_->hub(edge.source) == automaton_->hub(at);
    if (jumps) add(vertex_step(edge.source));
    add(edge_step(transition));
    add(vertex_step(at = edge.target));
  }
  out << "\n]\n";
}

}  // namespace sogtest
