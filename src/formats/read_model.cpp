#include "formats/read_model.h"

#include <re2/re2.h>

#include "formats/aut.h"
#include "formats/dot.h"
#include "formats/graphwalker.h"
#include "formats/grml.h"
#include "formats/json_model.h"
#include "formats/pnml.h"
#include "formats/prod.h"
#include "formats/tina.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

bool is_tina(const Source& source) {
  return !RE2::PartialMatch(source.bytes, "(?i)#endtr") &&
         RE2::PartialMatch(source.bytes, R"((?im)(^|\r)\x{FEFF}?[ \t]*(tr|pl|net)[ \t])");
}

std::shared_ptr<const Model> read_by_extension(const Source& source, const ReadOptions& options) {
  const std::string extension = extension_of(source.name);
  if (extension == ".net") {
    return std::make_shared<PetriNet>(is_tina(source) ? read_tina(source, options)
                                                      : read_prod(source));
  }
  if (extension == ".aut") return std::make_shared<Automaton>(read_aut(source, options));
  if (is_among(extension, {".dot", ".gv"}))
    return std::make_shared<Automaton>(read_dot(source, options));
  if (is_among(extension, {".pnml", ".xml", ".tapn", ".grml", ".gml"})) {
    const XmlFile file(source);
    if (extension == ".grml" || local_name(file.root()) == "model") return read_grml(file, options);
    return std::make_shared<PetriNet>(read_pnml(file, options));
  }
  if (extension == ".json") {
    const JsonFile file(source);
    if (!file.root().find("models")) return read_json_model_file(file.root(), options);
    return std::make_shared<Automaton>(read_graphwalker(file.root(), options));
  }
  throw InputError(
      source.name +
      ": unknown model format; the name must end in .pnml, .net, .grml, .aut, .dot or .json");
}

}  // namespace

std::string extension_of(const std::string& name) {
  return lower_case(std::filesystem::path(name).extension().string());
}

std::shared_ptr<const Model> read_model(const Source& source, const ReadOptions& options) {
  std::shared_ptr<const Model> model = read_by_extension(source, options);
  if (model->transition_count() == 0) source.fail(0, "the model has no transitions");
  if (options.initial && dynamic_cast<const PetriNet*>(model.get()) != nullptr) {
    throw InputError("--initial is for automata; a net starts from its marking");
  }
  return model;
}

}  // namespace sogtest
