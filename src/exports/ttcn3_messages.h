#pragma once

#include <map>
#include <string>
#include <vector>

#include "exports/name_pool.h"
#include "suite/bindings.h"

namespace sogtest {

/// The templates, variables and connections of a TTCN-3 module, declared as they are first used.
/// A template is named after its text, as several labels may share it.
class Ttcn3Messages {
 public:
  explicit Ttcn3Messages(const Bindings& bindings);

  const std::string& connection(Channel channel) const { return connections_[channel]; }
  std::string variable(const std::string& name);

  // A variable that has no value here has one at run time.

  /// The statements that send it, each on a line of its own.
  std::string sending(const Stimulus& stimulus, const Variables& values);
  /// A template for the lines that fit.
  std::string matching(const Expectation& item, const Variables& values);
  /// The statements that keep what the item captures from the last line.
  std::vector<std::string> capturing(const Expectation& item, const Variables& values);

  std::string connection_declarations() const;
  std::string variable_declarations() const;
  const std::string& template_declarations() const { return declarations_; }

 private:
  std::string parameter(const std::string& name) { return "p" + variable(name).substr(1); }
  std::string instance(const std::string& body, const TextTemplate& text, const Variables& values);

  const Bindings* bindings_;
  NamePool names_;
  std::vector<std::string> connections_;
  std::map<std::string, std::string> variables_;
  std::map<std::string, std::string> templates_;  ///< By body.
  std::string declarations_;
};

}  // namespace sogtest
