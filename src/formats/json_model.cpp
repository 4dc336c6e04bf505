#include "formats/json_model.h"

#include "formats/json_automaton.h"
#include "formats/json_net.h"
#include "support/text.h"

namespace sogtest {
namespace {

constexpr JsonFormat model_format{
    "sogtest-model", 1, "models",
    R"(this is not a model: it has neither GraphWalker's "models" nor "format": "sogtest-model")"};

}  // namespace

void write_json_model(const Model& model, JsonWriter& json) {
  if (const auto* const net = dynamic_cast<const PetriNet*>(&model)) {
    write_json_net(*net, json.key("type").string("net"));
  } else {
    write_json_automaton(dynamic_cast<const Automaton&>(model),
                         json.key("type").string("automaton"));
  }
}

std::shared_ptr<const Model> read_json_model(const JsonValue& object, const ReadOptions& options) {
  const JsonValue type = object["type"];
  if (type.string() == "net") return std::make_shared<PetriNet>(read_json_net(object));
  if (type.string() != "automaton") type.fail("unknown model type " + quote(type.string()));
  return std::make_shared<Automaton>(read_json_automaton(object, options));
}

std::string write_json_model_file(const Model& model) {
  JsonWriter json;
  json.open_object().key("format").string(model_format.name);
  json.key("version").number(model_format.version);
  write_json_model(model, json);
  json.close();
  return std::move(json).finish();
}

std::shared_ptr<const Model> read_json_model_file(const JsonValue& root,
                                                  const ReadOptions& options) {
  model_format.check(root);
  if (root["type"].string() == "net") {
    root.allow_only({"$schema", "format", "version", "type", "places", "transitions"});
  } else {
    root.allow_only({"$schema", "format", "version", "type", "labels", "initial", "start", "setup",
                     "states", "transitions"});
  }
  return read_json_model(root, options);
}

}  // namespace sogtest
