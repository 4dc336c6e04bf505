#pragma once

#include <ostream>
#include <span>
#include <string>
#include <unordered_map>

#include "exports/test_case.h"
#include "exports/ttcn3_messages.h"

namespace sogtest {

/// Writes TTCN-3 statements, which call the functions of `adapters/ttcn3/Suite.ttcn.in`.
class Ttcn3Behaviour {
 public:
  /// Declares the messages of all the test cases. The arguments must outlive this.
  Ttcn3Behaviour(const TestCases& tests, const Bindings& bindings, Ttcn3Messages& messages);

  void write(const TestCase& test, std::ostream& out) const;
  /// `otherwise` is an expression for the verdict on a wrong answer.
  std::string script(std::span<const Exchange> exchanges, const std::string& otherwise);

 private:
  struct Receipt {
    std::string lines;  ///< A template; empty for the end of the connection.
    std::vector<std::string> captures;
  };

  void declare(const Branch& branch);
  static std::string expecting(const Receipt& receipt, const std::string& connection,
                               const std::string& options);
  void write_point(const TestCase& test, PointId id, std::ostream& out) const;
  void write_alternatives(const TestCase& test, PointId id, std::ostream& out) const;
  std::string alternative(const Branch& branch, const std::string& jump) const;

  const Vocabulary* vocabulary_;
  const Bindings* bindings_;
  Ttcn3Messages* messages_;
  std::unordered_map<SentId, std::string> sendings_;
  std::unordered_map<ClassId, Receipt> receipts_;
};

/// A TTCN-3 float.
std::string ttcn3_seconds(Duration duration);

}  // namespace sogtest
