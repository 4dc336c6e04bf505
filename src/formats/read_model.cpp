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

enum class Syntax : std::uint8_t { unknown, net, aut, dot, xml, json };

Syntax syntax_of(const std::string& name) {
  const std::string extension = extension_of(name);
  if (extension == ".net") return Syntax::net;
  if (extension == ".aut") return Syntax::aut;
  if (is_among(extension, {".dot", ".gv"})) return Syntax::dot;
  if (is_among(extension, {".pnml", ".xml", ".tapn", ".grml", ".gml"})) return Syntax::xml;
  return extension == ".json" ? Syntax::json : Syntax::unknown;
}

std::shared_ptr<const Model> read_by_extension(const Source& source, const ReadOptions& options) {
  switch (syntax_of(source.name)) {
    case Syntax::net:
      return std::make_shared<PetriNet>(is_tina(source) ? read_tina(source, options)
                                                        : read_prod(source));
    case Syntax::aut:
      return std::make_shared<Automaton>(read_aut(source, options));
    case Syntax::dot:
      return std::make_shared<Automaton>(read_dot(source, options));
    case Syntax::xml: {
      const XmlFile file(source);
      if (extension_of(source.name) == ".grml" || local_name(file.root()) == "model")
        return read_grml(file, options);
      return std::make_shared<PetriNet>(read_pnml(file, options));
    }
    case Syntax::json: {
      const JsonFile file(source);
      if (!file.root().find("models")) return read_json_model_file(file.root(), options);
      return std::make_shared<Automaton>(read_graphwalker(file.root(), options));
    }
    case Syntax::unknown:
      break;
  }
  throw InputError(
      source.name +
      ": unknown model format; the name must end in .pnml, .net, .grml, .aut, .dot or .json");
}

}  // namespace

std::string extension_of(const std::string& name) {
  return lower_case(std::filesystem::path(name).extension().string());
}

bool is_named_as_model(const std::string& name) {
  const Syntax syntax = syntax_of(name);
  return syntax != Syntax::unknown && syntax != Syntax::json;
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
