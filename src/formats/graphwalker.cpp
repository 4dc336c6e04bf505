#include "formats/graphwalker.h"

#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "formats/automaton_builder.h"
#include "formats/json_scripts.h"
#include "support/text.h"

namespace sogtest {
namespace {

bool is_blocked(const JsonValue& element) {
  const auto properties = element.find("properties");
  const auto blocked =
      properties && properties->is_object() ? properties->find("blocked") : std::nullopt;
  if (!blocked) return false;
  return blocked->is_string() ? lower_case(blocked->string()) == "true" : blocked->boolean();
}

std::vector<std::string> requirements_of(const JsonValue& element) {
  std::vector<std::string> names;
  for (const JsonValue& item : element.items_of("requirements")) {
    if (!trimmed(item.string()).empty()) names.emplace_back(trimmed(item.string()));
  }
  return names;
}

/// Finds the names that several models have.
class Holders {
 public:
  void note(const std::string& name, std::size_t model) {
    if (first_.try_emplace(name, model).first->second != model) common_.insert(name);
  }
  bool are_several(const std::string& name) const { return common_.contains(name); }

 private:
  std::unordered_map<std::string, std::size_t> first_;
  std::set<std::string> common_;
};

class GraphWalkerReader {
 public:
  explicit GraphWalkerReader(const JsonValue& root) : root_(root) {}

  AutomatonDrawing read(const ReadOptions& options) && {
    read_each(root_["models"].items(), [&](const JsonValue& model) { survey(model); });
    for (const Part& part : parts_) read_part(part);
    if (!has_start_ && !options.initial) {
      root_["models"].fail(
          "no startElementId names a vertex or an edge that is not blocked; --initial can name a "
          "vertex");
    }
    std::move(scripts_).finish(root_, builder_.drawing());
    return std::move(builder_).finish(
        options, [this](std::size_t edge, const std::string& cause) { edges_[edge].fail(cause); });
  }

 private:
  struct Part {
    JsonValue model;
    std::string name;
  };

  /// Ids and shared names mean something else when several models have them.
  void survey(const JsonValue& model) {
    std::string name = model.text_of("name");
    if (name.empty() || !part_names_.insert(name).second)
      name += fmt::format("#{}", parts_.size() + 1);
    for (const JsonValue& vertex : model.items_of("vertices")) {
      vertex_holders_.note(vertex.text_of("id"), parts_.size());
      if (!is_blocked(vertex)) sharers_.note(vertex.text_of("sharedState"), parts_.size());
    }
    for (const JsonValue& edge : model.items_of("edges"))
      edge_holders_.note(edge.text_of("id"), parts_.size());
    parts_.push_back({model, std::move(name)});
  }

  static std::string unique_id(const std::string& id, const Part& part, const Holders& holders) {
    return holders.are_several(id) ? part.name + "/" + id : id;
  }

  void read_part(const Part& part) {
    blocked_.clear();
    scripts_.add_setup(part.model, part.name);
    read_each(part.model.items_of("vertices"), [&](const JsonValue& v) { read_vertex(v, part); });
    read_each(part.model.items_of("edges"), [&](const JsonValue& e) { read_edge(e, part); });
  }

  /// GraphWalker's editor writes the file's one start element into every model.
  bool claim_start(const JsonValue& element, const Part& part) {
    if (has_start_ || element["id"].string() != part.model.text_of("startElementId")) return false;
    return has_start_ = true;
  }

  void read_vertex(const JsonValue& vertex, const Part& part) {
    const std::string& id = vertex["id"].string();
    if (is_blocked(vertex)) {
      blocked_.insert(id);
      return;
    }
    const std::string shared = vertex.text_of("sharedState");
    Details details{.part = part.name,
                    .name = vertex.text_of("name"),
                    .shared = sharers_.are_several(shared) ? shared : "",
                    .action = scripts_.actions(vertex, part.name),
                    .requirements = requirements_of(vertex)};
    const StateId state = builder_.add_state(
        {unique_id(id, part, vertex_holders_), false, OptionalDetails(std::move(details))});
    if (claim_start(vertex, part)) builder_.drawing().initial = state;
  }

  void read_edge(const JsonValue& edge, const Part& part) {
    const std::string source = edge.text_of("sourceVertexId");
    const std::string& target = edge["targetVertexId"].string();
    if (is_blocked(edge) || blocked_.contains(source) || blocked_.contains(target)) return;
    const auto state = [&](const std::string& id) {
      const StateId found = builder_.state(unique_id(id, part, vertex_holders_));
      if (builder_.drawing().states[found].details->part == part.name) return found;
      throw ModelFault(fmt::format("vertex {} is in another model", quote(id)));
    };
    check_id("edge", edge["id"].string(), true);
    const std::string name = edge.text_of("name");
    const std::string id = unique_id(edge["id"].string(), part, edge_holders_);
    Details details{.part = part.name,
                    .name = name == id ? name : "",
                    .guard = scripts_.guard(edge, part.name),
                    .action = scripts_.actions(edge, part.name),
                    .requirements = requirements_of(edge)};
    builder_.add_edge(source.empty() ? outside : state(source), name, state(target), id,
                      OptionalDetails(std::move(details)));
    if (claim_start(edge, part)) {
      builder_.drawing().initial = outside;
      builder_.drawing().start_edge = static_cast<TransitionId>(edges_.size());
    }
    edges_.push_back(edge);
  }

  JsonValue root_;
  std::vector<Part> parts_;
  std::set<std::string> part_names_;
  Holders vertex_holders_;
  Holders edge_holders_;
  Holders sharers_;
  std::set<std::string> blocked_;  ///< Vertices of the current model.
  AutomatonBuilder builder_;
  JsonScripts scripts_;
  std::vector<JsonValue> edges_;
  bool has_start_ = false;
};

}  // namespace

AutomatonDrawing read_graphwalker(const JsonValue& root, const ReadOptions& options) {
  return GraphWalkerReader(root).read(options);
}

}  // namespace sogtest
