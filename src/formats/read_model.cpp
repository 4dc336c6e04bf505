#include "formats/read_model.h"

#include "formats/pnml.h"
#include "formats/prod.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

NetDrawing read_net(const Source& source) {
  const std::string extension = lower_case(std::filesystem::path(source.name).extension().string());
  if (extension == ".net") return read_prod(source);
  if (extension == ".pnml" || extension == ".xml") return read_pnml(source);
  throw InputError(source.name + ": unknown model format; the name must end in .pnml or .net");
}

}  // namespace

std::shared_ptr<const Model> read_model(const Source& source) {
  NetDrawing drawing = read_net(source);
  if (drawing.transitions.empty()) source.fail(0, "the model has no transitions");
  return std::make_shared<PetriNet>(std::move(drawing));
}

}  // namespace sogtest
