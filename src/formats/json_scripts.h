#pragma once

#include <utility>
#include <vector>

#include "formats/javascript.h"
#include "formats/json_reader.h"
#include "model/automaton.h"

namespace sogtest {

/// Compiles the scripts of a JSON file, and reports their faults at their lines.
class JsonScripts {
 public:
  /// The `guard` of an object.
  Script guard(const JsonValue& object, const std::string& part);
  /// The `actions` of an object, as one script.
  Script actions(const JsonValue& object, const std::string& part);
  /// Adds the `actions` of an object to those that run before anything else.
  void add_setup(const JsonValue& object, const std::string& part);

  /// Makes the checks that need all scripts, and hands the variables and the setup over.
  void finish(const JsonValue& root, AutomatonDrawing& drawing) &&;

 private:
  ScriptCompiler compiler_;
  std::vector<std::pair<JsonValue, Script>> compiled_;
  std::vector<Details> setup_;
  Values after_setup_;
};

}  // namespace sogtest
