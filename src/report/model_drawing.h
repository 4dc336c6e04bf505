#pragma once

#include <optional>
#include <string>

#include "report/model_status.h"

namespace sogtest {

/// An `svg` element that shows the model coloured by status; nothing if the model is too large for
/// a drawing to help.
std::optional<std::string> model_svg(const Model& model, const ModelStatus& status);

}  // namespace sogtest
