#pragma once

#include <memory>

#include "formats/read_options.h"
#include "formats/source.h"
#include "model/model.h"

namespace sogtest {

/// Reads a model in the format that its file name says or, where formats share an extension, its
/// content. Throws InputError.
std::shared_ptr<const Model> read_model(const Source& source, const ReadOptions& options = {});

/// Whether the file name has an extension that only models have, which `.json` is not.
bool is_named_as_model(const std::string& name);

/// The extension of a file name, with its dot, in lower case.
std::string extension_of(const std::string& name);

}  // namespace sogtest
