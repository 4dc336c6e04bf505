#pragma once

#include "formats/json_reader.h"
#include "formats/json_writer.h"
#include "formats/read_options.h"
#include "model/action.h"

namespace sogtest {

/// The options with which a model file was read. A suite records them, so that a later version of
/// the file is read the same way.
struct Reading {
  ReadOptions file;
  /// Patterns that say what a label is, whatever its marks say.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> internal;

  bool is_default() const;
  Actions actions_of(const Labels& labels) const;
  /// These options, and the earlier ones wherever these say nothing.
  Reading or_else(const Reading& earlier) const;
};

/// Writes the member `read_with` into the object that is open, unless no option was given.
void write_reading(const Reading& reading, JsonWriter& json);
/// Reads that member of the object, if it has one.
Reading read_reading(const JsonValue& object);

}  // namespace sogtest
