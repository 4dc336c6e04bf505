#pragma once

#include <memory>

#include "formats/source.h"
#include "model/model.h"

namespace sogtest {

/// Reads a model in the format that its file name says. Throws InputError.
std::shared_ptr<const Model> read_model(const Source& source);

}  // namespace sogtest
