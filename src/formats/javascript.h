#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/script.h"

namespace sogtest {

/// Compiles guards and actions: the part of JavaScript that has booleans and integers. A variable
/// belongs to its part of the model, unless it is written `global.NAME`. Throws ModelFault, which
/// names any other construct.
class ScriptCompiler {
 public:
  Script guard(const std::string& text, const std::string& part);
  Script action(const std::string& text, const std::string& part);

  /// The number of a variable, which exists from its first mention.
  std::int64_t variable(std::string_view name, const std::string& part);
  const std::vector<std::string>& variables() const { return names_; }
  /// Once all are compiled: refuses a script that reads a variable which no action sets.
  void check_reads(const Script& script) const;

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::int64_t> numbers_;
  std::vector<bool> is_assigned_;
};

}  // namespace sogtest
