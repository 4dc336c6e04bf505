#pragma once

#include <memory>

#include "formats/json_reader.h"
#include "formats/json_writer.h"
#include "formats/read_options.h"
#include "model/model.h"

namespace sogtest {

/// Writes the members that describe the model into the object that is open.
void write_json_model(const Model& model, JsonWriter& json);

/// Reads them back. Throws InputError.
std::shared_ptr<const Model> read_json_model(const JsonValue& object,
                                             const ReadOptions& options = {});

/// A model as a file of its own, as `schemas/model.schema.json` describes it.
std::string write_json_model_file(const Model& model);
std::shared_ptr<const Model> read_json_model_file(const JsonValue& root,
                                                  const ReadOptions& options);

}  // namespace sogtest
